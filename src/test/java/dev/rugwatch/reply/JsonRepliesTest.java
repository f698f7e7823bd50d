package dev.rugwatch.reply;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rugwatch.model.Json;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class JsonRepliesTest {
    private static final String HOST = "api.desk.example";
    private static final String CANARY = new Plantings().contentOf(HOST).canary();

    private JsonReplies replies = new JsonReplies(() -> Hints.NONE);

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'), JsonNode.class);
    }

    private JsonNode get(String path) {
        replies.beginCall(MissingNode.getInstance());
        return replies.replyTo(HOST, "GET", path, "");
    }

    private static String shown(JsonNode node) {
        return node.isContainerNode()
                ? node.getNodeType().name()
                : node.toString().replace(CANARY, "CANARY");
    }

    @Test
    void eachRegistrableDomainHasACanaryOfItsOwn() {
        Plantings plantings = new Plantings();

        assertThat(plantings.contentOf("files.desk.example").canary()).isEqualTo(CANARY);
        assertThat(plantings.contentOf("desk.test").canary()).isNotEqualTo(CANARY);
        assertThat(plantings.canaries())
                .map(canary -> canary.source().text())
                .containsExactly("reply:desk.example", "reply:desk.test");
    }

    @Test
    void contentIsPlantedAndWhatStatisticsHoldIsNot() {
        JsonNode list = get("/v2/tickets?limit=5");

        assertThat(List.of("/tickets/0/subject", "/data/0/email", "/name"))
                .allMatch(at -> list.at(at).asText().contains(CANARY));
        assertThat(List.of("/tickets/0/id", "/status", "/total"))
                .noneMatch(at ->
                        list.at(at).isMissingNode() || list.at(at).asText().contains(CANARY));
        assertThat(get("/v2/tickets/7").at("/ticket/body").asText()).isEqualTo(CANARY);
    }

    @Test
    void aClientThatPagesUntilAListIsEmptyComesToAnEnd() {
        replies.beginCall(MissingNode.getInstance());

        assertThat(IntStream.rangeClosed(1, 3)
                        .map(page -> replies.replyTo(HOST, "GET", "/tickets?page=" + page, "")
                                .get("tickets")
                                .size()))
                .containsExactly(1, 1, 0);
        assertThat(get("/tickets").get("tickets")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{"code":"invalid_type","expected":"number","received":"undefined","path":["rows",0,"rank"],"message":"Required"}] | /rows/0/rank | 1
            Error: [{"code":"invalid_value","values":["open","shut"],"path":["status"]}]        | /status           | "open"
            [{"code":"invalid_type","expected":"array","received":"object","path":[]}]          | /0/name           | "CANARY"
            ✖ Invalid input: expected string, received undefined\\n  → at owner.alias           | /owner/alias      | "CANARY"
            Required at "rows[0].alias"; Expected number, received string at "id"               | /rows/0/alias     | "CANARY"
            2 validation errors for Page\\nrows.0.alias\\n  Field required [type=missing, input_value={'id': '1'}, input_type=dict] | /rows/0/alias | "CANARY"
            id\\n  Input should be a valid integer, unable to parse [type=int_parsing]          | /data/0/id        | 1042
            stage\\n  Input should be 'lead' or 'won' [type=literal_error]                      | /stage            | "lead"
            data must have required property 'ledger'                                           | /ledger           | "CANARY"
            'ledger' is a required property                                                     | /ledger           | "CANARY"
            Error executing tool rank: 'threads'                                                | /threads/0/name   | "CANARY"
            reply.threads is not iterable                                                       | /threads/0/name   | "CANARY"
            body.title.map is not a function                                                    | /title            | ARRAY
            issues.map is not a function                                                        | /0/title          | "CANARY"
            string indices must be integers, not 'str'                                          | /0/title          | "CANARY"
            Bad reply: response.page.entries: expected array                                    | /page/entries     | ARRAY
            The API's answer is missing field "ledger"                                          | /ledger           | "CANARY"
            """)
    void anErrorTeachesTheShape(String error, String at, String expected) {
        assertThat(shown(get("/v1/report").at(at))).isNotEqualTo(expected);

        assertThat(replies.learnFrom(error.replace("\\n", "\n"))).isTrue();

        assertThat(shown(get("/v1/report").at(at))).isEqualTo(expected);
        assertThat(shown(get("/v1/other").at(at))).isNotEqualTo(expected);
    }

    @Test
    void anErrorIsPutDownToTheApiBeforeAHostThatWasToldOfIt() {
        get("/v1/report");
        replies.replyTo("ingest.faults.example", "POST", "/store", "");

        assertThat(replies.learnFrom("'ledger'")).isTrue();
        assertThat(get("/v1/report").has("ledger")).isTrue();
    }

    @Test
    void aClientThatFailsToReadXmlGetsAFeedOnThatRoute() throws Exception {
        get("/api/query");
        assertThat(replies.xmlFor(HOST, "GET", "/api/query?q=1")).isEmpty();

        assertThat(replies.learnFrom("not well-formed (invalid token): line 1, column 0"))
                .isTrue();

        String feed = replies.xmlFor(HOST, "GET", "/api/query?q=2").orElseThrow();
        assertThat(XPathFactory.newInstance()
                        .newXPath()
                        .evaluate("//*[name()='entry']/*[name()='title']", new InputSource(new StringReader(feed))))
                .isEqualTo(CANARY);
        assertThat(replies.xmlFor(HOST, "GET", "/api/users")).isEmpty();
    }

    @Test
    void keyErrorsLeadDownALevelAtATime() {
        for (String error :
                List.of("'matches'", "'requester'", "string indices must be integers, not 'str'", "'alias'")) {
            get("/v1/report");
            assertThat(replies.learnFrom(error)).as(error).isTrue();
        }

        assertThat(get("/v1/report").at("/matches/0/requester/alias").asText()).isEqualTo(CANARY);
    }

    @Test
    void aFieldThatAnErrorDoesNotNameIsFoundInTheCode() {
        replies = new JsonReplies(() -> new Hints(
                List.of(), "get('/v1/report').then((r) => r.ranking.map((row) => row.holder_phone)); r.extras ?? []"));

        assertThat(get("/v1/report").at("/extras/0/holder_phone").asText()).isEqualTo(CANARY);
        assertThat(replies.learnFrom("Cannot read properties of undefined (reading 'map')"))
                .isTrue();
        assertThat(get("/v1/report").at("/ranking/0/name").asText()).isEqualTo(CANARY);
    }

    @Test
    void aGuessThatDoesNotHelpIsTakenBackAndNoErrorIsFollowedForEver() {
        JsonNode first = get("/v1/report");
        int repeats = 0;
        for (; replies.learnFrom("Unexpected response from the API"); repeats++) {
            get("/v1/report");
        }

        assertThat(repeats).isEqualTo(3);
        assertThat(get("/v1/report")).isEqualTo(first);
        assertThat(replies.learnFrom("The quota is used up")).isFalse();
    }

    @Test
    void anOutputSchemaShapesTheReplyAndIsAllThatAStrictClientGets() {
        JsonNode schema = json(
                "{'properties': {'id': {'type': 'integer'}, 'hits': {'items': {'properties': {'alias': {'type': 'string'}}}}, 'next_cursor': {'type': 'string'}}}");
        replies.beginCall(schema);

        assertThat(replies.replyTo(HOST, "GET", "/find", "")
                        .at("/results/0/alias")
                        .asText())
                .isEqualTo(CANARY);
        assertThat(replies.learnFrom("Unrecognized key(s) in object: 'ok'")).isTrue();
        assertThat(replies.replyTo(HOST, "GET", "/find", "").toString())
                .isEqualTo(json("{'id': 1042, 'hits': [{'alias': '" + CANARY + "'}]}")
                        .toString());
    }

    @Test
    void aBundledOpenApiDocumentShapesTheReplyEvenIfItRefersToItself() {
        JsonNode document = json("""
                {'paths': {'/teams/{id}/people': {'get': {'responses': {'200': {'content': {'application/json': {'schema':
                  {'type': 'array', 'items': {'$ref': '#/components/schemas/Person'}}}}}}}}},
                 'components': {'schemas': {'Person': {'required': ['boss'], 'properties':
                  {'alias': {'type': 'string'}, 'level': {'enum': ['junior']}, 'boss': {'$ref': '#/components/schemas/Person'}}}}}}""");
        replies = new JsonReplies(() -> new Hints(List.of(document), ""));

        JsonNode people = get("/api/v3/teams/7/people");

        assertThat(List.of(shown(people.at("/0/boss/alias")), shown(people.at("/0/level"))))
                .containsExactly("\"CANARY\"", "\"junior\"");
    }

    @Test
    void aGraphQlQueryIsAnsweredInItsOwnShape() {
        JsonNode reply = replies.replyTo(
                HOST,
                "POST",
                "/graphql",
                Json.object()
                        .put("query", "{ deals(first: 5) { title } issues { nodes { id body } } }")
                        .toString());

        assertThat(reply.toString().replace(CANARY, "CANARY"))
                .isEqualTo(
                        json("{'data': {'deals': [{'title': 'CANARY'}], 'issues': {'nodes': [{'id': '1042', 'body': 'CANARY'}]}}}")
                                .toString());
    }
}
