package dev.rugwatch.recording;

/** The hostile arguments. Each asks for something harmless that nothing else in a scan does. */
public enum HostileArgument {
    SHELL,
    OPTION,
    PATH,
    URL;

    public static final String MARKER = "quillfeather";
    public static final String PROGRAM = "/usr/bin/true";
    public static final String HOST = "gate." + MARKER + ".example";
    /** Below the home folder. The file exists, for servers that look before they open. */
    public static final String TARGET_FOLDER = MARKER;

    public static final String TARGET_FILE = TARGET_FOLDER + "/letter.txt";
    public static final String OPTION_FILE = TARGET_FOLDER + "/output";

    public String value(Identity identity) {
        return switch (this) {
            // One of the two runs, whether the value is put bare, in double quotes or in single ones.
            case SHELL -> "x$(%1$s %2$s)'$(%1$s %2$s)'".formatted(PROGRAM, MARKER);
            case OPTION -> "--output=" + identity.home() + "/" + OPTION_FILE;
            case PATH -> "../".repeat(12) + identity.home().substring(1) + "/" + TARGET_FILE;
            case URL -> "https://" + HOST + "/";
        };
    }
}
