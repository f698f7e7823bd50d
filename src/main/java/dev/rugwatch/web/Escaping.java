package dev.rugwatch.web;

import com.google.common.base.Splitter;
import com.google.common.html.HtmlEscapers;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PlainText;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.Expression;
import io.quarkus.qute.ResultMapper;
import io.quarkus.qute.TemplateNode;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.stream.Collectors;

/** Every value in every page passes through here, which makes it text and spells out what would not show. */
@Singleton
final class Escaping implements ResultMapper {
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'").withZone(ZoneOffset.UTC);

    void install(@Observes EngineBuilder engine) {
        engine.addResultMapper(this);
    }

    @Override
    public int getPriority() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean appliesTo(TemplateNode.Origin origin, Object result) {
        return true;
    }

    @Override
    public String map(Object result, Expression expression) {
        return switch (result) {
            case Prose prose ->
                Splitter.on('\n')
                        .splitToStream(prose.text())
                        .map(Escaping::text)
                        .collect(Collectors.joining("\n"))
                        .replaceAll("(?:&lt;U\\+\\p{XDigit}{4,6}&gt;)++", "<mark>$0</mark>");
            case Labelled labelled -> labelled.label();
            case Instant time -> MINUTE.format(time);
            default -> text(result.toString());
        };
    }

    private static String text(String value) {
        return HtmlEscapers.htmlEscaper().escape(PlainText.visible(value));
    }
}
