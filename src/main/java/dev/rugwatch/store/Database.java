package dev.rugwatch.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Setting;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Where PostgreSQL is. */
public record Database(
        String jdbcUrl, @Nullable String user, @Nullable String password) {

    /** Reads `postgresql://user:password@host/name` or a JDBC URL. */
    public static Database parse(String url) {
        if (url.startsWith("jdbc:postgresql:")) {
            return new Database(url, null, null);
        }
        Matcher parts = Pattern.compile("postgres(?:ql)?://(?:([^:@/]*)(?::(.*))?@)?([^@]+)")
                .matcher(url);
        if (!parts.matches()) {
            throw new BadInputException(Setting.DB_URL.name()
                    + " must look like postgresql://user:password@host:5432/name, or be a JDBC URL");
        }
        return new Database("jdbc:postgresql://" + parts.group(3), decode(parts.group(1)), decode(parts.group(2)));
    }

    private static @Nullable String decode(@Nullable String text) {
        return text == null
                ? null
                : URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    /** All percent-encoded in one URL, because Quarkus would expand a dollar sign in a plain value. */
    public Map<String, String> quarkusProperties() {
        String url = withParameter(withParameter(jdbcUrl, "user", user), "password", password);
        return Map.of("quarkus.datasource.jdbc.url", url.replace("$", "%24"));
    }

    private static String withParameter(String url, String name, @Nullable String value) {
        return value == null
                ? url
                : url + (url.contains("?") ? "&" : "?") + name + "=" + URLEncoder.encode(value, UTF_8);
    }

    public PGSimpleDataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(jdbcUrl);
        Optional.ofNullable(user).ifPresent(source::setUser);
        Optional.ofNullable(password).ifPresent(source::setPassword);
        return source;
    }

    /** Asked before the service has started, and perhaps before there are any tables. */
    public boolean watches(PackageName name) {
        try (Connection connection = dataSource().getConnection();
                PreparedStatement statement = connection.prepareStatement("select from watch where name = ?")) {
            statement.setString(1, name.toString());
            return statement.executeQuery().next();
        } catch (SQLException e) {
            return false;
        }
    }

    /** Tells of the first failure, and throws the last. */
    public void awaitReachable(Duration patience, Consumer<String> progress) {
        long deadline = System.nanoTime() + patience.toNanos();
        for (boolean first = true; ; first = false) {
            try {
                requireReachable();
                return;
            } catch (RugwatchException e) {
                if (System.nanoTime() > deadline) {
                    throw e;
                }
                if (first) {
                    progress.accept("Waiting: " + e.getMessage());
                }
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            }
        }
    }

    public void requireReachable() {
        try {
            dataSource().getConnection().close();
        } catch (SQLException e) {
            throw new RugwatchException("cannot connect to PostgreSQL at " + this, e);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(Setting.DB_URL.name() + " is not a valid PostgreSQL address", e);
        }
    }

    /** Without the query, which may hold a password. */
    @Override
    public String toString() {
        return jdbcUrl.replaceFirst("(?s)\\?.*", "").substring("jdbc:".length());
    }
}
