package dev.rugwatch.cli.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes lines for a person. Everything passes through here, so no escape sequence from a package gets out raw. */
public final class Terminal {
    public enum Style {
        PLAIN("0"),
        BOLD("1"),
        FAINT("2"),
        RED("1;31"),
        YELLOW("1;33"),
        CYAN("1;36"),
        GREEN("32");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    private final PrintWriter out;
    private final boolean colour;

    public Terminal(PrintWriter out, boolean colour) {
        this.out = out;
        this.colour = colour;
    }

    public void line(String text) {
        line(Style.PLAIN, "", text);
    }

    public void line(Style style, String styled, String rest) {
        String start = PlainText.visible(styled);
        out.println((colour && !start.isEmpty() ? "\u001b[" + style.code + "m" + start + "\u001b[0m" : start)
                + PlainText.visible(rest));
        out.flush();
    }

    /** Rows under a heading, with a count of those that are left out. */
    public void rows(String indent, List<String> rows, int most) {
        rows.stream().limit(most).forEach(row -> line(indent + PlainText.head(row, 500)));
        if (rows.size() > most) {
            line(Style.FAINT, indent + "and " + (rows.size() - most) + " more (--format json has them)", "");
        }
    }

    public void json(Object document) {
        json(document, Json.MAPPER.writerWithDefaultPrettyPrinter());
    }

    public void jsonLine(Object document) {
        json(document, Json.MAPPER.writer());
    }

    private void json(Object document, ObjectWriter writer) {
        try {
            out.println(writer.with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(document));
            out.flush();
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
