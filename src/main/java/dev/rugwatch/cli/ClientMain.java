package dev.rugwatch.cli;

/** The entry point of the portable client, which asks a service or a mirror and scans nothing. */
public final class ClientMain {
    private ClientMain() {}

    public static void main(String[] arguments) {
        Main.run(Cli.Edition.CLIENT, arguments);
    }
}
