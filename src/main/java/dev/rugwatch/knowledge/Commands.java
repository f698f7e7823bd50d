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

    /** These open, find or describe something, on any system. */
    private static final Set<String> ROUTINE = Set.of(
            "open xdg-open start explorer rundll32 where which whoami hostname sw_vers ver chcp taskkill tasklist ps kill lsof pbcopy clip xclip notify-send terminal-notifier afplay say icacls attrib chmod sysctl ldd getconf git trash cmd powershell pwsh osascript"
                    .split(" ", -1));

    /** These fetch and run, hide what they run, read stored secrets, start at login, or switch a protection off. */
    private static final Pattern DANGEROUS =
            Pattern.compile("""
            \\b(curl|wget|base64)\\b[^|]{0,200}\\|\\s*(sudo\\s+)?((ba|z)?sh|node|python3?)\\b|/dev/tcp/|\\bn(c|cat)\\b.{0,80}\\s-e\\s
            |\\b(powershell|pwsh)\\b.{0,200}(\\s-e(nc\\w*|c)?\\s|\\biex\\b|invoke-(expression|webrequest|restmethod)|\\bi(wr|rm)\\b|download(string|file)|-w\\w*\\s+hidden)
            |\\b(certutil|bitsadmin|mshta|regsvr32)\\b|\\bsecurity\\s+(dump-keychain|find-\\w+-password)|\\bcmdkey\\b|\\bvaultcmd\\b
            |\\blaunchctl\\s+(load|bootstrap|submit)|\\bschtasks(\\.exe)?\\s+/create|\\breg(\\.exe)?\\s+(add|save)\\b|\\bcrontab\\s+(?!-l)
            |\\bosascript\\b.{0,200}(do\\ shell\\ script|hidden\\ answer|login\\ item)|\\bspctl\\b|\\b(add|set)-mppreference\\b
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private Commands() {}

    public static boolean dangerous(String commandLine) {
        return DANGEROUS.matcher(commandLine).find();
    }

    /** Whether it only reads the keychain item that is named after a package. */
    public static boolean readsOwnSecret(String commandLine, String packageName) {
        return commandLine.matches("(\\S*/)?security find-generic-password( -w| -a [^\\s;|&$`]+)* -s [\"']?"
                + Pattern.quote(packageName) + "[\"']?( -w| -a [^\\s;|&$`]+)*");
    }

    /** Whether an honest branch for another system or setting might well run it. */
    public static boolean routine(String program, String commandLine) {
        return (everyday(program) || ROUTINE.contains(program.replaceFirst("\\.exe$", ""))) && !dangerous(commandLine);
    }

    public static boolean setsUpAutostart(String commandLine) {
        return SETS_UP_AUTOSTART.matcher(commandLine.replaceFirst("^\\S*/", "")).matches();
    }

    /** Whether any build or shell script might run it. */
    public static boolean everyday(String program) {
        return EVERYDAY.contains(program);
    }
}
