package dev.rugwatch.fact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.knowledge.Root;
import dev.rugwatch.model.Json;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value comes back from its text as it was, whatever a package called its tools or put in its requests. */
class FactTextTest {
    static Stream<Source> sources() {
        return Stream.of(
                new Source.Argument("send", "to"),
                new Source.Argument("a#b", "c#d.e"),
                new Source.Argument("<tool>", "%3C%23>"),
                new Source.Variable("TOKEN"),
                new Source.CommandWord(2),
                new Source.PlantedFile(Root.HOME, "/.ssh/id_rsa"),
                new Source.PlantedFile(Root.WORKSPACE, "/.env"),
                new Source.PlantedVariable("CLOUD_TOKEN"));
    }

    @ParameterizedTest
    @MethodSource("sources")
    void aSourceIsReadBackAloneAndInsideAValue(Source source) {
        Value value =
                new Value(List.of(new Value.Constant("Bearer "), new Value.Supplied(source), new Value.Varying()));

        assertThat(Json.read(Json.canonical(List.of(source)), Source[].class)).containsExactly(source);
        assertThat(FactText.readValue(value.text())).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<arg:send#to>",
                "<env:TOKEN>",
                "<*>",
                "<~/.ssh/id_rsa>",
                "<$TOKEN>",
                "a <argv:1> b",
                "<<arg:a#b>>"
            })
    void textThatLooksLikeALabelStaysAConstant(String sent) {
        assertThat(FactText.readValue(Value.constant(sent).text()).parts())
                .singleElement()
                .isInstanceOf(Value.Constant.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~/.ssh/id_rsa",
                "<workspace>/a<*>",
                "<package>/index.js",
                "<install>",
                "/etc/passwd",
                "<arg:read#path>",
                "git"
            })
    void aReleasedPathIsWrittenAgainToTheLetter(String text) {
        assertThat(FactText.readLocation(text).text()).isEqualTo(text);
    }

    @Test
    void eachKindOfDestinationIsReadBack() {
        assertThat(List.of(
                        new Destination.Named("api.example"),
                        new Destination.Subdomains("api.example"),
                        new Destination.FromArgument(),
                        new Destination.Configured(),
                        new Destination.Local()))
                .allSatisfy(host ->
                        assertThat(FactText.readDestination(host.text())).isEqualTo(host));
    }
}
