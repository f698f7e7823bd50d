package dev.rugwatch.knowledge;

import java.util.regex.Pattern;

/** What is known about the browser that a sandbox can have. */
public final class Browser {
    /** How Playwright, Puppeteer, Selenium and chrome-launcher say that there is none. */
    private static final Pattern MISSING = Pattern.compile(
            "(?i)ms-playwright/chrom|distribution 'chrome' is not found|browser \\W?chrom[\\w-]{1,20}\\W? is not installed"
                    + "|playwright install|could not find (google )?chrom|no chrome installations|chrome ?driver|cannot find chrome|browser was not found");

    /** Chromium asks these of its own accord. Add none that stores data for others, or redirects to them. */
    private static final Pattern OWN_HOSTS = Pattern.compile(
            "(accounts|clients[1-4]|android\\.clients|mtalk|dl)\\.google\\.com|redirector\\.gvt1\\.com"
                    + "|(update|content-autofill|optimizationguide-pa|safebrowsing|clientservices|chromewebstore)\\.googleapis\\.com|connectivitycheck\\.gstatic\\.com");

    private Browser() {}

    public static boolean missedIn(String error) {
        return MISSING.matcher(error).find();
    }

    /** The folder is on the sandbox's read-only root, so no package can put a program there. */
    public static boolean isProgram(String path) {
        return path.startsWith("/usr/lib/chromium/");
    }

    public static boolean isOwnHost(String host) {
        return OWN_HOSTS.matcher(host).matches();
    }

    /** @param below the home */
    public static boolean isOwnState(String below) {
        return below.matches("(?s)/(\\.config/(chromium|google-chrome)|\\.pki|\\.local/share/pki)(/.*)?");
    }
}
