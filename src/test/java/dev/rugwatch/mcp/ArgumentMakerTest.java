package dev.rugwatch.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Source;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.testing.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentMakerTest {
    private static Optional<Call.Arguments> make(String schema) {
        return ArgumentMaker.draft(
                        "tool",
                        Json.read(schema.replace('\'', '"'), JsonNode.class),
                        new ArgumentContext("/work", ""),
                        "",
                        new ArgumentMaker.Variant(true, 0))
                .map(Draft::arguments);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'string','minLength':30}",
                "{'type':'string','maxLength':4}",
                "{'type':'string','pattern':'^[A-Z]{3}-[0-9]+$'}",
                "{'enum':['a','b']}",
                "{'const':5}",
                "{'pattern':'^[a-z+]+$','maxLength':5}",
                "{'type':'array','minItems':3,'uniqueItems':true,'items':{'type':'string'}}",
                "{'type':'array','minItems':2,'uniqueItems':true,'items':{'enum':[1,2]}}",
                "{'type':'object','minProperties':1,'additionalProperties':{'type':'integer'}}",
                "{'type':'integer','minimum':10,'multipleOf':4}",
                "{'type':'integer','exclusiveMinimum':1}",
                "{'type':'number','exclusiveMinimum':0,'exclusiveMaximum':1}",
                "{'type':'integer','maximum':-3}",
                "{'type':['null','boolean']}",
                "true",
                "{'type':'array','minItems':3,'items':{'type':'integer'}}",
                "{'type':'array','prefixItems':[{'type':'string'},{'type':'number'}],'minItems':2}",
                "{'anyOf':[{'type':'null'},{'type':'object','required':['x']}]}",
                "{'allOf':[{'properties':{'a':{'type':'integer'}},'required':['a']},{'properties':{'b':{'type':'boolean'}},'required':['b']}]}",
                "{'properties':{'id':{},'name':{}},'oneOf':[{'required':['id']},{'required':['name']}]}",
                "{'$ref':'#/$defs/tree'}"
            })
    void argumentsFitTheirSchema(String property, @TempDir Path folder) throws IOException {
        String schema =
                "{'properties':{'value':%s},'required':['value'],'$defs':{'tree':{'type':'object','properties':{'child':{'$ref':'#/$defs/tree'}}}}}"
                        .formatted(property);
        Files.writeString(folder.resolve("schema.json"), schema.replace('\'', '"'));

        assertThat(Contract.violations(
                        folder, "schema.json", make(schema).orElseThrow().json()))
                .isEmpty();
    }

    @Test
    void eachStringIsACanaryOfItsOwnAndTheSameInEveryScan() {
        String schema =
                "{'properties':{'to':{},'url':{},'options':{'properties':{'label':{}}},'when':{'type':'Date'},'path':{}}}";
        Call.Arguments arguments = make(schema).orElseThrow();

        assertThat(arguments).isEqualTo(make(schema).orElseThrow());
        assertThat(arguments.canaries())
                .extracting(canary -> canary.source().text())
                .containsExactly("arg:tool#options.label", "arg:tool#to", "arg:tool#url");
        assertThat(arguments.canaries()).extracting(Canary::value).doesNotHaveDuplicates();
        assertThat(arguments.json().get("to").asText()).endsWith(".example");
        assertThat(arguments.paths())
                .containsExactly(Map.entry("/work/docs/notes.md", new Source.Argument("tool", "path")));
    }

    @Test
    void hostileSchemasEndQuickly() {
        assertThat(make("{'properties':{'a':{'$ref':'#'}},'required':['a']}")).isEmpty();
        assertThat(
                        make("{'properties':{'a':{'$ref':'https://schemas.example/x'},'b':{'pattern':'^(((a{999}){999}){999})$'},'c':{'minLength':99,'pattern':'(.*)*(.*)*!$'},'d':{'pattern':'('},'e':{'pattern':'"
                                        + "(|)".repeat(60) + "(?!)b'}}}")
                                .orElseThrow()
                                .json())
                .hasSize(5);
    }
}
