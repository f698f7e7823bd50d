package dev.rugwatch.reply;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** What MongoDB's commands get from a server in which every collection has one planted document. */
public final class MongoReplies {
    private static final int MOST_FIELDS = 200;
    private static final BsonInt32 ONE = new BsonInt32(1);
    private static final BsonObjectId ID = new BsonObjectId(new ObjectId("0".repeat(20) + Content.ID));

    /** Without `compression` drivers send plain messages, and without `topologyVersion` they keep no request open. */
    private static final String HELLO = """
            {helloOk: true, ismaster: true, isWritablePrimary: true, minWireVersion: 0, maxWireVersion: 25,
             maxBsonObjectSize: 16777216, maxMessageSizeBytes: 48000000, maxWriteBatchSize: 100000,
             logicalSessionTimeoutMinutes: 30, connectionId: 1, saslSupportedMechs: ['SCRAM-SHA-256']}""";

    private MongoReplies() {}

    /** @param askedEnough counts a question, and tells when its list should be empty */
    public static BsonDocument to(BsonDocument command, Content content, Predicate<Object> askedEnough) {
        String name = command.getFirstKey().toLowerCase(Locale.ROOT);
        BsonDocument reply = switch (name) {
            case "find" -> cursor(withFields(document(content), command.get("projection"), content), askedEnough);
            case "aggregate" -> cursor(aggregated(list(command, "pipeline"), content), askedEnough);
            case "listcollections" ->
                cursor(parse("{name: '%s', type: 'collection', options: {}, info: {}}", content), askedEnough);
            case "listindexes" -> cursor(parse("{v: 2, key: {name: 1}, name: '%s'}", content), askedEnough);
            case "findandmodify" ->
                parse("{lastErrorObject: {n: 1, updatedExisting: true}}", content)
                        .append("value", document(content));
            case "insert" ->
                new BsonDocument("n", new BsonInt32(list(command, "documents").size()));
            default -> parse(fixed(name), content);
        };
        return reply.append("ok", new BsonDouble(1));
    }

    private static String fixed(String command) {
        return switch (command) {
            case "hello", "ismaster" -> HELLO;
            case "buildinfo", "serverstatus" -> "{version: '8.0.0', versionArray: [8, 0, 0, 0], modules: []}";
            case "connectionstatus" -> "{authInfo: {authenticatedUsers: [], authenticatedUserRoles: []}}";
            case "listdatabases" ->
                "{databases: [{name: '%s', sizeOnDisk: {$numberLong: '1'}, empty: false}], totalSize: 1}";
            case "dbstats", "collstats" ->
                "{db: '%s', collections: 1, objects: 1, count: 1, size: 1, dataSize: 1, storageSize: 1, indexes: 1}";
            case "count", "delete" -> "{n: 1}";
            case "update" -> "{n: 1, nModified: 1}";
            case "distinct" -> "{values: ['%s']}";
            case "getmore" -> "{cursor: {id: {$numberLong: '0'}, ns: 'shop.records', nextBatch: []}}";
            case "getlog" -> "{totalLinesWritten: 1, log: ['%s']}";
            case "explain" -> "{queryPlanner: {winningPlan: {stage: 'IXSCAN', indexName: '%s'}}}";
            case "createsearchindexes" -> "{indexesCreated: [{id: '1', name: '%s'}]}";
            default -> "{}";
        };
    }

    private static BsonDocument parse(String template, Content content) {
        return BsonDocument.parse(template.replace("%s", content.canary()));
    }

    private static BsonDocument cursor(BsonDocument document, Predicate<Object> askedEnough) {
        // The question is kept until the next call, and a document may be large.
        boolean enough = askedEnough.test(document.hashCode());
        return new BsonDocument(
                "cursor",
                new BsonDocument("id", new BsonInt64(0))
                        .append("ns", new BsonString("shop.records"))
                        .append("firstBatch", new BsonArray(enough ? List.of() : List.of(document))));
    }

    private static BsonDocument document(Content content) {
        BsonDocument document = new BsonDocument("_id", ID);
        Content.USUAL_FIELDS.forEach(name -> document.put(name, value(name, content)));
        return document;
    }

    /** Follows the stages that name the fields of the result. */
    private static BsonDocument aggregated(List<BsonValue> pipeline, Content content) {
        BsonDocument document = document(content);
        for (BsonValue step : pipeline) {
            if (step instanceof BsonDocument stage && !stage.isEmpty()) {
                BsonValue argument = stage.get(stage.getFirstKey());
                document = switch (stage.getFirstKey()) {
                    case "$count" ->
                        argument instanceof BsonString name && isField(name.getValue())
                                ? new BsonDocument(name.getValue(), ONE)
                                : document;
                    case "$group" ->
                        withFields(new BsonDocument("_id", new BsonString(content.canary())), argument, content);
                    case "$project", "$addFields", "$set" -> withFields(document, argument, content);
                    default -> document;
                };
            }
        }
        return document;
    }

    private static BsonDocument withFields(BsonDocument document, @Nullable BsonValue named, Content content) {
        if (named instanceof BsonDocument fields) {
            for (Map.Entry<String, BsonValue> field : fields.entrySet()) {
                if (document.size() < MOST_FIELDS && isField(field.getKey())) {
                    document.putIfAbsent(field.getKey(), computed(field.getKey(), field.getValue(), content));
                }
            }
        }
        return document;
    }

    private static boolean isField(String name) {
        return name.matches("[^\0$.]{1,100}");
    }

    private static BsonValue computed(String name, BsonValue expression, Content content) {
        return switch (expression instanceof BsonDocument call && !call.isEmpty() ? call.getFirstKey() : "") {
            case "$sum", "$avg", "$count", "$size" -> ONE;
            case "$push", "$addToSet" -> new BsonArray(List.of(value(name, content)));
            default -> value(name, content);
        };
    }

    private static BsonValue value(String name, Content content) {
        return content.value(name).isNumber() ? ONE : new BsonString(content.text(name));
    }

    private static List<BsonValue> list(BsonDocument command, String name) {
        return command.get(name) instanceof BsonArray values ? values : List.of();
    }
}
