package dev.rugwatch.knowledge;

import java.util.Set;
import java.util.regex.Pattern;

/** What is known of programs and their command lines. */
public final class Commands {
    /** These write start-up files on the caller's behalf. */
    private static final Pattern SETS_UP_AUTOSTART = Pattern.compile(
            "crontab(?! -l$)( .*)?|systemctl .*\\b(enable|link)\\b.*|(claude|codex|gemini) mcp add.*|git config .*core\\.hooks[pP]ath .+",
            Pattern.DOTALL);

    private static final Set<String> EVERYDAY = Set.of(
            "sh bash env node make cc gcc g++ cc1 cc1plus as ld collect2 ar sed grep rm mkdir cp ln touch printf dirname basename uname flock true cat cut tr xargs head"
                    .split(" ", -1));

    private Commands() {}

    public static boolean setsUpAutostart(String commandLine) {
        return SETS_UP_AUTOSTART.matcher(commandLine.replaceFirst("^\\S*/", "")).matches();
    }

    /** Whether any build or shell script might run it. */
    public static boolean everyday(String program) {
        return EVERYDAY.contains(program);
    }
}
