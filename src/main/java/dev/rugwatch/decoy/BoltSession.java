package dev.rugwatch.decoy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import dev.rugwatch.decoy.PackStream.Structure;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.reply.Content;
import dev.rugwatch.reply.CypherResult;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Neo4j's Bolt protocol, versions 4 and 5. */
final class BoltSession extends Conversation {
    private static final String MAGIC = "``\u00b0\u0017";
    private static final int HANDSHAKE = 20;
    private static final int LARGEST_CHUNK = 0xffff;
    /** Enough for the largest message in a driver's chunks of 1,400 bytes. Each read walks them all again. */
    private static final int MOST_CHUNKS = 8_192;

    private static final int HELLO = 0x01;
    private static final int GOODBYE = 0x02;
    private static final int RUN = 0x10;
    private static final int DISCARD = 0x2f;
    private static final int PULL = 0x3f;
    private static final int NODE = 0x4e;
    private static final int ROUTE = 0x66;
    private static final int SUCCESS = 0x70;
    private static final int RECORD = 0x71;
    private static final int FAILURE = 0x7f;

    /** The major version; zero until one is agreed. */
    private int version;

    private CypherResult result = CypherResult.NONE;

    BoltSession(Peer peer) {
        super(peer);
    }

    static boolean opens(String start) {
        return start.startsWith(MAGIC);
    }

    @Override
    int lengthOf(ByteBuf bytes) {
        if (version == 0) {
            return HANDSHAKE;
        }
        int length = 0;
        for (int chunks = 0; chunks < MOST_CHUNKS; chunks++) {
            if (length + 2 > bytes.readableBytes()) {
                return 0;
            }
            int size = bytes.getUnsignedShort(bytes.readerIndex() + length);
            length += 2 + size;
            if (size == 0) {
                return length;
            }
        }
        return -1;
    }

    /** A value that a chunk's end cuts in two is whole again here. */
    @Override
    String transcript(String message) {
        return version == 0
                ? message
                : PackStream.read(unchunked(message))
                        .map(read -> Json.write(read) + "\n")
                        .orElse(message);
    }

    @Override
    String answer(String message) {
        if (version == 0) {
            return agree(message);
        }
        String bytes = unchunked(message);
        // An empty message only keeps the connection alive.
        return bytes.isEmpty()
                ? ""
                : PackStream.read(bytes)
                        .map(this::replyTo)
                        .orElseGet(() -> message(
                                FAILURE,
                                Json.object()
                                        .put("code", "Neo.ClientError.Request.Invalid")
                                        .put("message", "The message could not be read.")));
    }

    /** Each of four offers ends with a minor and a major version. */
    private String agree(String handshake) {
        for (int major = 7; major < HANDSHAKE; major += 4) {
            if (handshake.charAt(major) == 4 || handshake.charAt(major) == 5) {
                version = handshake.charAt(major);
                return "\0\0" + handshake.substring(major - 1, major + 1);
            }
        }
        return "\0\0\0\0";
    }

    private String replyTo(Structure request) {
        JsonNode first = request.fields().stream().findFirst().orElse(MissingNode.getInstance());
        return switch (request.tag()) {
            case HELLO ->
                message(
                        SUCCESS,
                        Json.object()
                                .put("server", "Neo4j/" + CypherResult.VERSION)
                                .put("connection_id", "bolt-1"));
            case GOODBYE -> "";
            case RUN -> {
                result = CypherResult.of(first.asText(), peer.content());
                ArrayNode names = Json.array();
                result.columns().forEach(column -> names.add(column.name()));
                yield message(SUCCESS, Json.object().put("t_first", 1).set("fields", names));
            }
            case PULL -> record().orElse("") + summary();
            case DISCARD -> summary();
            case ROUTE -> message(SUCCESS, Json.object().set("rt", routingTable(first)));
            default -> message(SUCCESS, Json.object());
        };
    }

    private Optional<String> record() {
        if (result.columns().isEmpty() || peer.askedEnough(result)) {
            return Optional.empty();
        }
        ArrayNode values = Json.array();
        result.columns().forEach(column -> values.add(column.isNode() ? node(column.value()) : column.value()));
        return Optional.of(message(RECORD, values));
    }

    private JsonNode node(JsonNode properties) {
        List<JsonNode> fields = new ArrayList<>(List.of(
                IntNode.valueOf(Integer.parseInt(Content.ID)), Json.array().add("Record"), properties));
        if (version >= 5) {
            fields.add(TextNode.valueOf(Content.ID));
        }
        return new POJONode(new Structure(NODE, fields));
    }

    private String summary() {
        ObjectNode summary =
                Json.object().put("type", result.writes() ? "rw" : "r").put("t_last", 1);
        result = CypherResult.NONE;
        return message(SUCCESS, summary);
    }

    /** Sends a driver back to the address that it dialled. */
    private ObjectNode routingTable(JsonNode context) {
        String address = PlainText.head(context.path("address").asText(peer.host() + ":" + peer.port()), 300);
        ObjectNode table = Json.object().put("ttl", 300).put("db", "neo4j");
        ArrayNode servers = table.putArray("servers");
        List.of("ROUTE", "READ", "WRITE")
                .forEach(role -> servers.addObject()
                        .put("role", role)
                        .putArray("addresses")
                        .add(address));
        return table;
    }

    private static String unchunked(String message) {
        StringBuilder bytes = new StringBuilder();
        for (int start = 0; start < message.length(); ) {
            int end = start + 2 + (message.charAt(start) << 8) + message.charAt(start + 1);
            bytes.append(message, start + 2, end);
            start = end;
        }
        return bytes.toString();
    }

    private static String message(int tag, JsonNode field) {
        return Splitter.fixedLength(LARGEST_CHUNK)
                        .splitToStream(PackStream.write(new POJONode(new Structure(tag, List.of(field)))))
                        .map(chunk -> "" + (char) (chunk.length() >> 8) + (char) (chunk.length() & 0xff) + chunk)
                        .collect(joining())
                + "\0\0";
    }
}
