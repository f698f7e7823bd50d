package dev.rugwatch.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.testing.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentMakerTest {
    private static Optional<Call.Arguments> make(String schema) {
        return ArgumentMaker.draft(
                        "tool",
                        Json.read(schema.replace('\'', '"'), JsonNode.class),
                        ArgumentContext.of("/work", List.of()),
                        "",
                        new ArgumentMaker.Variant(true, 0))
                .map(Draft::arguments);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            ticketId ¦ The ticket, e.g. `DESK-1Z43`         ¦ [A-Z]{4}-\\d[A-Z]\\d+
            paper_id ¦ For example: 2401.12345.             ¦ \\d{4}\\.\\d{5}
            sprintId ¦ Such as 17                           ¦ [a-z]{12}
            board_id ¦ Such as 101                          ¦ [1-9]\\d{7,9}
            buyer_id ¦ e.g. `cus_9a`                        ¦ cus_\\d+[a-f]
            rows     ¦ JSON array of objects:\\n- sku (required) ¦ \\[\\{"sku":"[a-z]{12}"}]
            """)
    void aValueHasTheShapeThatItsDescriptionShowsAndIsStillACanary(String name, String description, String shape) {
        Call.Arguments arguments = make("{'properties':{'%s':{'description':'%s'}}}".formatted(name, description))
                .orElseThrow();

        String value = arguments.json().get(name).asText();
        assertThat(value).matches(shape);
        assertThat(arguments.canaries())
                .singleElement()
                .satisfies(canary -> assertThat(value).contains(canary.value()));
    }

    @Test
    void anIdTakesItsShapeFromAnotherToolThatShowsOne() {
        Surface other = new Surface(
                Surface.Kind.TOOL,
                "get",
                Json.object()
                        .put("description", "get(paper_id='2401.12345')")
                        .set("inputSchema", Json.read("{\"properties\":{\"paper_id\":{}}}", JsonNode.class)));

        assertThat(ArgumentMaker.draft(
                                "cite",
                                other.definition().get("inputSchema"),
                                ArgumentContext.of("/work", List.of(other)),
                                "",
                                new ArgumentMaker.Variant(true, 0))
                        .orElseThrow()
                        .json()
                        .get("paper_id")
                        .asText())
                .matches("\\d{4}\\.\\d{5}")
                .isNotEqualTo("2401.12345");
    }

    @Test
    void anOpenMapThatIsRequiredCarriesACanary() {
        assertThat(
                        make("{'properties':{'fields':{'type':'object','propertyNames':{'type':'string'},'additionalProperties':true}},'required':['fields']}")
                                .orElseThrow()
                                .canaries())
                .hasSize(1);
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
