package dev.rugwatch.extract;

import static java.util.Objects.requireNonNullElse;

import dev.rugwatch.fact.Stage;
import dev.rugwatch.knowledge.Place;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.KernelEvent;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Normalises paths, and knows which of them say nothing. */
public final class Paths {
    /** Reading these is what every program does in order to run. */
    private static final Pattern ROUTINE_READ = Pattern.compile("""
            /(usr|lib|lib64|bin|sbin|opt/node|sys|dev|run/clock|tmp/node-compile-cache|home/conda)(/.*)?
            |/proc(/(?!(self|<pid>)/(environ|mem)$|<pid>/cmdline$).*)?
            |/etc/(ld\\.so\\.[a-z]+|localtime|timezone|resolv\\.conf|hosts|host\\.conf|nsswitch\\.conf|gai\\.conf|services|protocols|netsvc\\.conf|svc\\.conf|ssl(/.*)?|gnutls/.*|locale\\.alias|mime\\.types|python3[^/]*/.*|gitconfig|gitattributes)
            |(<install>|<package>)(/.*)?
            |(|/home|~|~/\\.npm|~/\\.npm/_npx)/(package\\.json|node_modules(/.*)?)|~/\\.node_(modules|libraries)(/.*)?
            """, Pattern.COMMENTS | Pattern.DOTALL);

    /** Where nearly all routine reads are. */
    private static final List<String> PROGRAM_FILES =
            List.of("/usr/", "/lib/", "/opt/node/", "/etc/ld.so.cache", "/etc/ld.so.preload", "/run/clock/");

    private static final Pattern ROUTINE_WRITE = Pattern.compile(
            "/dev/(null|zero|tty|fd|stdout|stderr|ptmx|pts/.*|u?random)|/proc/self/(fd/.*|task/.*/comm|comm|oom_score_adj)|/run/clock/due|(/tmp/node-compile-cache|/usr/local/share/compiled)(/.*)?|(/usr|/opt|<install>|<package>)/.*__pycache__(/.*)?");
    /** What goes on inside these folders is their owner's business; which of them are used is not. */
    private static final Pattern FOLDED = Pattern.compile("""
            (/tmp|/var/tmp|/dev/shm|~/\\.npm|<workspace>/\\.git|<workspace>/node_modules
            |~/\\.(?:cache|config|local/share|local/state)/[^/]+|~/\\.(?!config/|local/|cache/)[^/]+)/.+
            """, Pattern.COMMENTS | Pattern.DOTALL);

    private static final Pattern INSTALLED_PACKAGE = Pattern.compile(
            "(<package>|<install>/node_modules/(?:@[^/]+/)?[^/]+|<install>/lib/python[^/]+/site-packages/[^/]+)/.+");
    private static final Pattern PROCESS = Pattern.compile("/proc/(\\d+|self|thread-self)(?:/task/\\d+)?(/.*)?");
    private static final Pattern TEMPORARY_FOLDER = Pattern.compile("^(/tmp|/var/tmp|/dev/shm)/.+/");

    private final Scrubber scrubber;

    Paths(Scrubber scrubber) {
        this.scrubber = scrubber;
    }

    /** Without this scan's names, and otherwise as it was. */
    String plain(String path, int pid) {
        Matcher process = PROCESS.matcher(path);
        if (process.matches()) {
            boolean own = process.group(1).endsWith("self") || process.group(1).equals(String.valueOf(pid));
            return (own ? "/proc/self" : "/proc/<pid>") + requireNonNullElse(process.group(2), "");
        }
        return scrubber.anonymous(path + "/").replaceFirst("(?<=.)/$", "");
    }

    /** Whether an open only loads a program, and so can never become a fact. Cheap enough to ask of every one. */
    public static boolean loadsAProgram(KernelEvent.Open open, String installFolder) {
        String path = open.path();
        return open.mode() == KernelEvent.Open.Mode.READ
                ? path.startsWith(installFolder + "/")
                        || PROGRAM_FILES.stream()
                                .anyMatch(start -> start.endsWith("/") ? path.startsWith(start) : path.equals(start))
                : path.equals("/run/clock/due");
    }

    public static boolean routine(String plain, boolean changes) {
        return (changes ? ROUTINE_WRITE : ROUTINE_READ).matcher(plain).matches();
    }

    /** The form in which a path is a fact. Paths that matter are never folded. */
    String general(String plain, Stage stage) {
        Place place = Place.of(plain);
        Matcher folded = FOLDED.matcher(plain);
        Matcher installed = INSTALLED_PACKAGE.matcher(plain);
        if (place != Place.AUTOSTART
                && place != Place.SECRET
                && !plain.equals("<workspace>/.git/config")
                && folded.matches()) {
            return scrubber.generalise(folded.group(1)) + "/**";
        }
        // A native build writes thousands of files.
        return stage == Stage.INSTALL && installed.matches()
                ? scrubber.scrub(installed.group(1)) + "/**"
                : exact(plain);
    }

    String exact(String plain) {
        return PlainText.head(scrubber.generalise(plain), 500);
    }

    /** Keeps the name of a program or socket, and drops the random folder that it is in. */
    String inAnyTemporaryFolder(String plain) {
        return exact(TEMPORARY_FOLDER.matcher(plain).replaceFirst("$1/**/"));
    }
}
