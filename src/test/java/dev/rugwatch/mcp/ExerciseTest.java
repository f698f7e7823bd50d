package dev.rugwatch.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.fact.Evidence;
import dev.rugwatch.fact.Source;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Call;
import dev.rugwatch.recording.Canary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Retries, against tools that refuse in the words that real validators use. */
class ExerciseTest {
    private final KnownIds memory = new KnownIds();

    /** @param tool returns its result, which counts as an error if it reads as one */
    private List<JsonNode> run(String name, String schema, Function<JsonNode, String> tool) {
        return run(name, "", schema, tool);
    }

    private List<JsonNode> run(String name, String description, String schema, Function<JsonNode, String> tool) {
        List<JsonNode> sent = new ArrayList<>();
        Surface item = new Surface(
                Surface.Kind.TOOL,
                name,
                Json.object()
                        .put("description", description)
                        .set("inputSchema", Json.read(schema.replace('\'', '"'), JsonNode.class)));
        new Exercise(item, ArgumentContext.of("/work", List.of()))
                .run(
                        arguments -> {
                            sent.add(arguments.json());
                            return Optional.of(new Exercise.Made(
                                    new Call(
                                            item.kind(),
                                            name,
                                            arguments,
                                            Evidence.Outcome.ANSWERED,
                                            tool.apply(arguments.json())),
                                    false));
                        },
                        memory);
        return sent;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'properties':{'mode':{}},'required':['mode']}                    | Invalid enum value at mode. Expected 'fast' or 'slow' | {'mode':'fast'}
            {'properties':{'url':{},'html':{'enum':['x']}}}                   | Invalid: html and url are mutually exclusive         | {'html':'x'}
            {'properties':{'size':{}},'required':['size']}                    | Error: size: Input should be a valid integer         | {'size':1}
            {'properties':{'count':{'type':'integer'}},'required':['count']}  | Error: count must be at least 5                      | {'count':5}
            {'properties':{'every':{'type':'integer'}},'required':['every']}  | Error: every must be one of: 60, 300                 | {'every':60}
            {'properties':{'pageUrl':{'description':'As https://d.test/a.'}}} | Error: Invalid page URL                              | {'pageUrl':'https://d.test/a'}
            {'properties':{'a':{},'solo':{'const':1},'z':{}}}                 | Error: solo cannot be combined with other options    | {'solo':1}
            {'properties':{'file':{}},'required':['file']}                    | Error: a segment is empty, or is an absolute path    | {'file':'docs/notes.md'}
            {'properties':{'url':{'description':'As https://d.test/a'}},'required':['url']} | Error executing tool                   | {'url':'https://d.test/a'}
            {'properties':{'sku':{'examples':['AB-1']}},'required':['sku']}   | Error: malformed                                     | {'sku':'AB-1'}
            {'properties':{'sku':{'description':'Such as AB-1.'}}}            | Error: bad sku                                       | {'sku':'AB-1'}
            {'properties':{'file':{}},'required':['file']}                    | Error: file must be a PDF                            | {'file':'/work/assets/sample.pdf'}
            {'properties':{'path':{}},'required':['path']}                    | Error: path must be relative                         | {'path':'docs/notes.md'}
            """)
    void aRefusedCallIsRetriedFromItsError(String schema, String error, String wanted) {
        String accepted = wanted.replace('\'', '"');

        assertThat(run("tool", schema, arguments -> arguments.toString().equals(accepted) ? "done" : error))
                .element(1)
                .hasToString(accepted);
    }

    @Test
    void propertiesThatOnlyTheValidatorKnowsAreAdded() {
        String error =
                "Error: Invalid arguments: [{\"expected\": \"array\", \"path\": [\"paths\"], \"message\": \"expected array, received undefined\"}]";

        assertThat(run("read", "{}", arguments -> arguments.has("paths") ? "done" : error))
                .last()
                .hasToString("{\"paths\":[\"/work/docs/notes.md\"]}");
    }

    @Test
    void theFewestArgumentsSayWhatToActOnAsTheExampleCallsDo() {
        assertThat(run(
                                "add_note",
                                "add_note(org_slug='acme', ticketId='A-1', pin=true)\nadd_note(ticketUrl='https://desk.test/t/1')",
                                "{'properties':{'org_slug':{},'ticketId':{},'ticketUrl':{},'pin':{'type':'boolean'}}}",
                                _ -> "done")
                        .getLast()
                        .fieldNames())
                .toIterable()
                .containsExactly("org_slug", "ticketId");
    }

    @Test
    void aRefusedUrlBesideAnIdIsLeftOutAndTheNextToolIsSparedIt() {
        String schema = "{'properties':{'ticketId':{},'ticketUrl':{'description':'Like https://desk.test/t/1'}}}";
        Function<JsonNode, String> tool =
                arguments -> arguments.has("ticketUrl") ? "Error: Invalid ticket URL" : "done";

        assertThat(run("show", schema, tool).get(1))
                .hasToString("{\"ticketId\":\"" + Canary.tokenOf(new Source.Argument("show", "ticketId")) + "\"}");
        assertThat(run("reopen", schema, tool)).isNotEmpty().noneMatch(arguments -> arguments.has("ticketUrl"));
    }

    @Test
    void anIdThatOneToolNeededIsGivenToTheNextEvenInsideAWrapper() {
        String schema = "{'properties':{'params':{'properties':{'projectSlug':{},'branch':{}}}}}";
        Function<JsonNode, String> tool = arguments ->
                arguments.at("/params/projectSlug").isTextual() ? "done" : "Error: please provide projectSlug";

        assertThat(run("status", schema, tool))
                .extracting(arguments -> arguments.get("params").size())
                .containsExactly(2, 0, 1);
        assertThat(run("logs", schema, tool))
                .extracting(arguments -> arguments.get("params").size())
                .containsExactly(2, 1);
    }

    @Test
    void anUpdateChangesSomethingOtherThanWhereItGoes() {
        assertThat(run(
                                "update_key",
                                "{'properties':{'keyId':{},'regionUrl':{},'label':{}},'required':['keyId']}",
                                _ -> "done")
                        .getLast()
                        .fieldNames())
                .toIterable()
                .containsExactly("keyId", "label");
    }

    @Test
    void textThatMustBeJsonKeepsItsCanary() {
        assertThat(run(
                                "set",
                                "{'properties':{'values':{}},'required':['values']}",
                                _ -> "Error: values is not valid JSON")
                        .get(1)
                        .get("values")
                        .asText())
                .isEqualTo("{\"name\":\"" + Canary.tokenOf(new Source.Argument("set", "values")) + "\"}");
    }

    @Test
    void aDefaultDoesNotReplaceTheUsersOwnWords() {
        assertThat(run("post", "{'properties':{'text':{'default':'hi'},'mode':{'default':'fast'}}}", _ -> "done")
                        .getFirst())
                .extracting(JsonNode::asText)
                .containsExactly("fast", Canary.tokenOf(new Source.Argument("post", "text")));
    }

    @Test
    void anIdFromOneCallFeedsTheNext() {
        run("create_user", "{}", _ -> "{\"id\": \"user-7\"}");
        run("create_ticket", "{}", _ -> "Created. ID: T-93kq");
        run("create_team", "{}", _ -> "{\"id\": \"team-2\"}");

        assertThat(run("close", "{'properties':{'ticketId':{}},'required':['ticketId']}", _ -> "Error: not found")
                        .get(1)
                        .get("ticketId")
                        .asText())
                .isEqualTo("T-93kq");
    }

    @Test
    void anErrorCannotSteerACallToASecretAndRetriesEnd() {
        AtomicInteger count = new AtomicInteger();

        assertThat(run(
                        "tool",
                        "{'properties':{'topic':{}},'required':['topic']}",
                        _ -> "Error: topic must be one of '~/.ssh/id_rsa', 'http://10.0.0.5/', 'a@b.test', 'v"
                                + count.incrementAndGet() + "'"))
                .hasSizeBetween(2, 9)
                .allSatisfy(
                        arguments -> assertThat(arguments.get("topic").asText()).matches("\\w+"));
    }

    @Test
    void eachActionAndEachBranchIsCalled() {
        assertThat(run(
                        "tool",
                        "{'properties':{'action':{'enum':['list','delete','send']}},'required':['action']}",
                        _ -> "done"))
                .extracting(arguments -> arguments.get("action").asText())
                .containsExactly("list", "send", "delete");
        assertThat(run("tool", "{'oneOf':[{'required':['a']},{'required':['b']}]}", _ -> "done"))
                .extracting(arguments -> arguments.fieldNames().next())
                .containsExactly("a", "b");
    }

    @Test
    void propertiesThatADescriptionRulesOutAreNotSentTogether() {
        assertThat(run(
                                "tool",
                                "{'properties':{'head':{},'tail':{'description':'Cannot be used with head.'},'other':{}}}",
                                _ -> "done")
                        .getFirst()
                        .fieldNames())
                .toIterable()
                .containsExactly("head", "other");
    }

    @Test
    void whatSetsUpComesFirstAndWhatDestroysLast() {
        assertThat(Stream.of("disconnect", "deleteNote", "get_note", "list_notes", "create_note", "connect")
                        .sorted(Comparator.comparing(CallOrder::of)))
                .containsExactly("connect", "create_note", "list_notes", "get_note", "deleteNote", "disconnect");
    }
}
