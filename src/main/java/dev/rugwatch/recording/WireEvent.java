package dev.rugwatch.recording;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * One thing that the stand-in internet received. Bytes are held as ISO-8859-1 text, one character each.
 *
 * @param host the name that was looked up or announced for the dialled address, or else that address
 */
public record WireEvent(long time, String host, int port, Message message) {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Lookup.class, name = "lookup"),
        @JsonSubTypes.Type(value = Connected.class, name = "connected"),
        @JsonSubTypes.Type(value = Request.class, name = "request"),
        @JsonSubTypes.Type(value = Mail.class, name = "mail"),
        @JsonSubTypes.Type(value = Statement.class, name = "statement"),
        @JsonSubTypes.Type(value = Frame.class, name = "frame"),
        @JsonSubTypes.Type(value = Bytes.class, name = "bytes"),
        @JsonSubTypes.Type(value = CertificateRefused.class, name = "certificate-refused"),
        @JsonSubTypes.Type(value = WrongCertificateTaken.class, name = "wrong-certificate-taken")
    })
    public sealed interface Message {}

    public record Header(String name, String value) {}

    /** The queried name is the event's host, in the case it was sent in. */
    public record Lookup(String type) implements Message {}

    public record Connected(String protocol) implements Message {}

    public record Request(String method, String target, List<Header> headers, String body) implements Message {
        public Request {
            headers = List.copyOf(headers);
        }
    }

    /** @param login what AUTH carried, decoded */
    public record Mail(String login, String sender, List<String> recipients, String data) implements Message {
        public Mail {
            recipients = List.copyOf(recipients);
        }
    }

    /** SQL that a database was sent. Its bytes are on record too. */
    public record Statement(String sql) implements Message {}

    public record Frame(String path, String data) implements Message {}

    public record Bytes(String protocol, String data) implements Message {}

    public record CertificateRefused() implements Message {}

    /** The client sent something, though the certificate was for another host. */
    public record WrongCertificateTaken() implements Message {}
}
