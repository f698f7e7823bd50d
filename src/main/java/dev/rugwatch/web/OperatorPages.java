package dev.rugwatch.web;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.api.Public;
import dev.rugwatch.api.ReviewRoutes;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.pipeline.Service;
import dev.rugwatch.pipeline.Watcher;
import dev.rugwatch.store.Job;
import dev.rugwatch.store.JobQueue;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.ForbiddenException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import org.jboss.resteasy.reactive.RestCookie;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;

/** Held findings and the queue. A browser cannot send the token as a header, so these check a session themselves. */
@Path("/operator")
@Public
public class OperatorPages {
    private static final String COOKIE = "rugwatch-operator";
    private static final int MOST_JOBS = 200;

    /** What every form sends. */
    public static class Post {
        @RestCookie(COOKIE)
        @Nullable
        String session;

        @RestForm
        @Nullable
        String proof;

        @RestHeader("Sec-Fetch-Site")
        @Nullable
        String site;

        @RestHeader("Origin")
        @Nullable
        String origin;
    }

    private final Sessions sessions;
    private final ReviewRoutes reviews;
    private final JobQueue jobs;
    private final Watcher watcher;
    private final InstantSource clock;

    OperatorPages(Service service, ReviewRoutes reviews, JobQueue jobs, Watcher watcher, InstantSource clock) {
        this.clock = clock;
        this.sessions = new Sessions(service.adminToken());
        this.reviews = reviews;
        this.jobs = jobs;
        this.watcher = watcher;
    }

    @ServerExceptionMapper
    public Response problem(Exception failure) {
        return Html.problem(failure);
    }

    @GET
    public Response page(@RestCookie(COOKIE) @Nullable String session) {
        if (session == null || !sessions.valid(session, clock.instant())) {
            return Html.page(401, Templates.signIn(false)).build();
        }
        List<Job> queue = jobs.unfinished().stream()
                .sorted(Comparator.comparing(job -> job.state() != Job.State.FAILED))
                .limit(MOST_JOBS)
                .toList();
        return Html.page(
                        200,
                        Templates.operator(
                                reviews.reviews().getOrDefault("reviews", List.of()), queue, sessions.proofOf(session)))
                .header("Cache-Control", "no-store")
                .build();
    }

    @POST
    @Path("sign-in")
    public Response signIn(@BeanParam Post post, @RestForm @Nullable String token) {
        requireSameSite(post);
        return sessions.isAdminToken(requireNonNullElse(token, "").strip())
                ? withCookie(post, sessions.open(clock.instant()), Sessions.LIFETIME)
                : Html.page(401, Templates.signIn(true)).build();
    }

    @POST
    @Path("sign-out")
    public Response signOut(@BeanParam Post post) {
        requireOperator(post);
        return withCookie(post, "", Duration.ZERO);
    }

    @POST
    @Path("reviews/{id:\\d+}/publish")
    public Response publish(@BeanParam Post post, @RestPath long id) {
        requireOperator(post);
        reviews.publish(id);
        return back().build();
    }

    @POST
    @Path("reviews/{id:\\d+}/dismiss")
    public Response dismiss(@BeanParam Post post, @RestPath long id, @RestForm @Nullable String reason) {
        requireOperator(post);
        reviews.dismiss(id, Json.object().put("reason", reason).toString());
        return back().build();
    }

    @POST
    @Path("scans")
    public Response scan(@BeanParam Post post, @RestForm @Nullable String release) {
        requireOperator(post);
        watcher.request(PackageRef.parse(requireNonNullElse(release, "")));
        return back().build();
    }

    private void requireOperator(Post post) {
        requireSameSite(post);
        String session = post.session;
        if (session == null
                || !sessions.valid(session, clock.instant())
                || !Sessions.same(requireNonNullElse(post.proof, ""), sessions.proofOf(session))) {
            throw new ForbiddenException("this form is not from a signed-in operator's page; sign in again");
        }
    }

    private static void requireSameSite(Post post) {
        if (post.site != null && !post.site.matches("same-origin|none")) {
            throw new ForbiddenException("this form was sent from another site");
        }
    }

    private static Response withCookie(Post post, String session, Duration lifetime) {
        boolean secure = post.origin != null && post.origin.startsWith("https:");
        return back().header(
                        "Set-Cookie",
                        "%s=%s; Path=/operator; Max-Age=%d; HttpOnly; SameSite=Strict%s"
                                .formatted(COOKIE, session, lifetime.toSeconds(), secure ? "; Secure" : ""))
                .build();
    }

    private static Response.ResponseBuilder back() {
        return Html.redirect("/operator");
    }
}
