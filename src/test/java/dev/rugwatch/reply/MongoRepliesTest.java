package dev.rugwatch.reply;

import static org.assertj.core.api.Assertions.assertThat;

import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MongoRepliesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            {$match: {}}, {$count: 'total'}                        | {total: 1}
            {$group: {_id: 1, n: {$sum: 1}, all: {$push: '$a'}}}   | {_id: 'CANARY', n: 1, all: ['CANARY']}
            {$count: 'n'}, {$set: {note: '$a', 'a.b': 1}}, {}, 5   | {n: 1, note: 'CANARY'}
            """)
    void aPipelineGetsTheFieldsThatItNames(String stages, String expected) {
        assertThat(batch("{aggregate: 'people', pipeline: [" + stages + "]}", false))
                .containsExactly(BsonDocument.parse(expected));
    }

    @Test
    void aListIsEmptyOnceItHasBeenAskedForEnough() {
        assertThat(batch("{find: 'people'}", false)).hasSize(1);
        assertThat(batch("{find: 'people'}", true)).isEmpty();
    }

    private static BsonArray batch(String command, boolean askedEnough) {
        return MongoReplies.to(
                        BsonDocument.parse(command), new Content("CANARY", "https://db.example"), _ -> askedEnough)
                .getDocument("cursor")
                .getArray("firstBatch");
    }
}
