package dev.rugwatch.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.rugwatch.extract.text.Decoder;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.WireEvent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.james.mime4j.MimeException;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.stream.EntityState;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.james.mime4j.stream.MimeTokenStream;

/** Takes a request, mail or message apart into named values. Values are bytes as ISO-8859-1 text. */
final class MessageParts {
    private static final int MOST_PARTS = 50_000;
    private static final int DEEPEST = 40;
    private static final int LONGEST_NAME = 300;
    private static final Pattern FORM = Pattern.compile("[\\w.%\\[\\]-]{1,100}=[^\\s]*+");
    private static final Pattern MAIL_HEADER = Pattern.compile("(?im)^(to|bcc|cc): ");
    private static final Pattern PART_NAME = Pattern.compile("\\bname=\"?([^\";]*)");
    private static final Pattern XML_ELEMENT = Pattern.compile("<([\\w:.-]{1,80})(?:\\s[^<>]{0,500})?>([^<]++)</");

    /** @param number a JSON number, which is taken to vary */
    record Part(String name, String value, boolean number) {}

    private final Decoder decoder;
    private final List<Part> parts = new ArrayList<>();

    private MessageParts(Decoder decoder) {
        this.decoder = decoder;
    }

    static List<Part> of(WireEvent.Request request, Decoder decoder) {
        MessageParts message = new MessageParts(decoder);
        int query = request.target().indexOf('?');
        if (query >= 0) {
            message.form("query", request.target().substring(query + 1), 0);
        }
        request.headers().forEach(header -> message.add("header." + header.name(), header.value()));
        String body = request.body();
        for (String encoding : Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(header(request, "content-encoding"))
                .reversed()) {
            body = decoder.inflate(encoding, body.getBytes(ISO_8859_1), 0).orElse(body);
        }
        String type = header(request, "content-type");
        if (type.toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            message.mime("body", "Content-Type: " + type + "\r\n\r\n" + body, false, 0);
        } else if (!body.isEmpty()) {
            message.document("body", body, 0);
        }
        return message.parts;
    }

    static List<Part> of(WireEvent.Mail mail, Decoder decoder) {
        MessageParts message = new MessageParts(decoder);
        if (!mail.login().isEmpty()) {
            message.add("login", mail.login());
        }
        message.add("envelope.from", mail.sender());
        mail.recipients().forEach(recipient -> message.add("envelope.to", recipient));
        message.mime("mail", mail.data(), true, 0);
        return message.parts;
    }

    static List<Part> of(String data, Decoder decoder) {
        MessageParts message = new MessageParts(decoder);
        message.document("body", data, 0);
        return message.parts;
    }

    private static String header(WireEvent.Request request, String name) {
        return request.headers().stream()
                .filter(header -> header.name().equals(name))
                .map(WireEvent.Header::value)
                .findFirst()
                .orElse("");
    }

    private void add(String name, String value) {
        add(new Part(PlainText.tail(name, LONGEST_NAME), value, false));
    }

    private void add(Part part) {
        if (!parts.isEmpty() && parts.getLast().equals(part)) {
            return;
        }
        if (parts.size() < MOST_PARTS) {
            parts.add(part);
        } else {
            decoder.markCutOff();
        }
    }

    /** A whole body. Its content says what it is, because a declared type may be wrong. */
    private void document(String name, String bytes, int depth) {
        List<String> lines =
                bytes.startsWith("{") && bytes.contains("}\n{") ? bytes.lines().toList() : List.of();
        if (lines.size() > 1) {
            lines.forEach(line -> value(name + "[]", line, depth + 1));
        } else if (FORM.matcher(bytes).matches() && !bytes.matches("[^=]*=+")) {
            form(name, bytes, depth);
        } else if (bytes.startsWith("<") && XML_ELEMENT.matcher(bytes).find()) {
            XML_ELEMENT
                    .matcher(bytes)
                    .results()
                    .forEach(element -> add(name + "." + element.group(1), element.group(2)));
        } else {
            value(name, bytes, depth);
        }
    }

    /** One value, which may hold a JSON document or an encoded mail of its own. */
    private void value(String name, String bytes, int depth) {
        if (depth > DEEPEST) {
            addTooDeep(name, bytes);
            return;
        }
        Optional<JsonNode> json = Json.tryParse(PlainText.fromBytes(bytes));
        Optional<String> mail = json.isPresent() ? Optional.empty() : embeddedMail(bytes);
        if (json.isPresent()) {
            json(name, json.get(), depth + 1);
        } else if (mail.isPresent()) {
            mime(name, mail.get(), true, depth + 1);
        } else {
            if (bytes.length() > MOST_PARTS && Json.tooLargeToParse(bytes)) {
                decoder.markCutOff();
            }
            add(name, bytes);
        }
    }

    private void addTooDeep(String name, String bytes) {
        decoder.markCutOff();
        add(name, bytes);
    }

    private static Optional<String> embeddedMail(String value) {
        String text = value;
        if (value.length() >= 32
                && value.chars()
                        .allMatch(
                                character -> Character.isLetterOrDigit(character) || "+/-_=".indexOf(character) >= 0)) {
            try {
                text = new String(
                        Base64.getDecoder().decode(value.replace('-', '+').replace('_', '/')), ISO_8859_1);
            } catch (IllegalArgumentException e) {
                return Optional.empty();
            }
        }
        return Optional.of(text)
                .filter(mail -> mail.matches("(?s)[\\w-]{1,40}: .*")
                        && MAIL_HEADER.matcher(mail).find());
    }

    /** Lists of headers and tags hold objects such as `{"name": "Reply-To", "value": …}`. */
    private static Optional<String> pairName(JsonNode node) {
        return Stream.of("name", "Name", "key", "Key")
                .map(key -> node.path(key).asText())
                .filter(name -> node.size() == 2
                        && (node.has("value") || node.has("Value"))
                        && name.matches("[A-Z][\\w-]{0,40}"))
                .findFirst();
    }

    private void json(String fullName, JsonNode node, int depth) {
        // Every value below gets its own copy of the name.
        String name = PlainText.tail(fullName, LONGEST_NAME);
        if (node.isContainerNode() && node.isEmpty()) {
            add(name, node.toString());
        } else if (node.isContainerNode() && depth > DEEPEST) {
            addTooDeep(name, PlainText.toBytes(node.toString()));
        } else if (pairName(node).isPresent()) {
            json(
                    name + "." + PlainText.toBytes(pairName(node).get()),
                    node.has("value") ? node.get("value") : node.path("Value"),
                    depth + 1);
        } else if (node.isObject()) {
            node.properties()
                    .forEach(
                            field -> json(name + "." + PlainText.toBytes(field.getKey()), field.getValue(), depth + 1));
        } else if (node.isArray()) {
            node.forEach(item -> json(name + "[]", item, depth + 1));
        } else if (node.isTextual()) {
            value(name, PlainText.toBytes(node.asText()), depth);
        } else {
            add(new Part(name, node.asText(), node.isNumber()));
        }
    }

    private void form(String name, String encoded, int depth) {
        for (String pair : Splitter.on('&').omitEmptyStrings().split(encoded)) {
            int equals = pair.indexOf('=');
            value(
                    name + "." + percentDecode(equals < 0 ? pair : pair.substring(0, equals)),
                    equals < 0 ? "" : percentDecode(pair.substring(equals + 1)),
                    depth + 1);
        }
    }

    static String percentDecode(String text) {
        try {
            return URLDecoder.decode(text, ISO_8859_1);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }

    private void mime(String name, String bytes, boolean isMail, int depth) {
        MimeTokenStream tokens = new MimeTokenStream(MimeConfig.PERMISSIVE, DecodeMonitor.SILENT, null);
        tokens.parse(new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)));
        boolean inTopHeader = true;
        String part = "content";
        int nesting = 0;
        try {
            for (EntityState state = tokens.getState();
                    state != EntityState.T_END_OF_STREAM && nesting < DEEPEST;
                    state = tokens.next()) {
                switch (state) {
                    case T_START_MULTIPART, T_START_MESSAGE -> nesting++;
                    case T_END_MULTIPART, T_END_MESSAGE -> nesting--;
                    case T_END_HEADER -> inTopHeader = false;
                    case T_START_BODYPART -> part = "content";
                    case T_FIELD -> {
                        String field = tokens.getField().getName().toLowerCase(Locale.ROOT);
                        Matcher partName = PART_NAME.matcher(tokens.getField().getBody());
                        if (inTopHeader && isMail) {
                            add(
                                    name + "." + field,
                                    PlainText.toBytes(DecoderUtil.decodeEncodedWords(
                                            tokens.getField().getBody(), DecodeMonitor.SILENT)));
                        } else if (field.equals("content-disposition") && partName.find()) {
                            part = PlainText.toBytes(partName.group(1));
                        }
                    }
                    case T_BODY ->
                        value(
                                name + "." + part,
                                new String(tokens.getDecodedInputStream().readAllBytes(), ISO_8859_1),
                                depth + 1);
                    default -> {}
                }
            }
            if (nesting >= DEEPEST) {
                decoder.markCutOff();
            }
        } catch (IOException | MimeException | IllegalStateException e) {
            add(name, bytes);
        }
    }
}
