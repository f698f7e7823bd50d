package dev.rugwatch.diff.code;

import com.google.common.base.Ascii;
import dev.rugwatch.code.Part;
import dev.rugwatch.finding.Finding;
import dev.rugwatch.model.PlainText;
import java.util.Optional;

/** Points at a place in the code. */
final class Places {
    private Places() {}

    static Finding.Cause cause(Part part, int at) {
        String file = PlainText.storable(part.file().pathInItsPackage());
        String dependency =
                Optional.ofNullable(part.dependency()).map(PlainText::storable).orElse(null);
        int line = part.file().lineAt(at);
        return new Finding.Cause(
                file + ":" + line + (dependency == null ? "" : " in the dependency " + dependency),
                dependency,
                file,
                line,
                "+" + part.file().excerptAt(at));
    }

    /** As a line of evidence. */
    static String line(Part part, int at) {
        return cause(part, at).note() + ": " + part.file().excerptAt(at);
    }

    /** "On macOS, sends …" from "on macOS" and "Sends …". */
    static String under(String condition, String summary) {
        return condition.isEmpty()
                ? summary
                : Ascii.toUpperCase(condition.substring(0, 1)) + condition.substring(1) + ", "
                        + Ascii.toLowerCase(summary.substring(0, 1)) + summary.substring(1);
    }
}
