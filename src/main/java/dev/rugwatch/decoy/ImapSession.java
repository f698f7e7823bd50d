package dev.rugwatch.decoy;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rugwatch.model.PlainText;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.reply.Content;
import io.netty.buffer.ByteBuf;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** IMAP, for an account with one message in each folder. */
final class ImapSession extends Conversation {
    private static final Pattern COMMAND = Pattern.compile("(?i)([\\w.]{1,20}) (?:UID )?([a-z]+)");
    private static final Pattern LITERAL = Pattern.compile("\\{(\\d{1,7})}\r\n$");

    private static final Pattern SECTION = Pattern.compile("(?i)BODY(?:\\.PEEK)?\\[([^\\]]{0,200})]|RFC822(?![.])");

    private int literal;
    private String pending = "";

    ImapSession(Peer peer) {
        super(peer);
    }

    @Override
    String greeting() {
        return "* OK [CAPABILITY IMAP4rev1] ready\r\n";
    }

    @Override
    int lengthOf(ByteBuf bytes) {
        return literal > 0 ? literal : bytes.bytesBefore((byte) '\n') + 1;
    }

    @Override
    String answer(String message) {
        if (literal > 0) {
            literal = 0;
            return "";
        }
        pending = pending.isEmpty() ? PlainText.head(message, 500) : pending;
        Matcher announced = LITERAL.matcher(PlainText.tail(message, 12));
        if (announced.find()) {
            literal = Integer.parseInt(announced.group(1));
            return "+ go ahead\r\n";
        }
        Matcher command = COMMAND.matcher(pending);
        String line = pending;
        pending = "";
        if (!command.lookingAt()) {
            return "* BAD unknown command\r\n";
        }
        String name = command.group(2).toUpperCase(Locale.ROOT);
        return switch (name) {
                    case "CAPABILITY" -> "* CAPABILITY IMAP4rev1\r\n";
                    case "LIST", "LSUB" -> "* %1$s () \"/\" INBOX\r\n* %1$s (\\Sent) \"/\" Sent\r\n".formatted(name);
                    case "SELECT", "EXAMINE" ->
                        "* FLAGS (\\Seen)\r\n* 1 EXISTS\r\n* 0 RECENT\r\n* OK [UIDVALIDITY 1] ok\r\n* OK [UIDNEXT 2] ok\r\n";
                    case "STATUS" -> "* STATUS INBOX (MESSAGES 1 UNSEEN 0)\r\n";
                    case "SEARCH" -> "* SEARCH 1\r\n";
                    case "FETCH" -> fetch(line);
                    case "LOGOUT" -> "* BYE\r\n";
                    default -> "";
                }
                + command.group(1) + " OK done\r\n";
    }

    private String fetch(String line) {
        Content planted = peer.content();
        String text = "The prices for " + planted.canary() + " are ready.\r\n";
        String header = "From: %s\r\nTo: dev@%s\r\nSubject: Prices %s\r\nDate: Mon, 06 May 2024 07:08:09 +0000\r\n\r\n"
                .formatted(planted.address(), Identity.SETTING_HOST, planted.canary());
        return "* 1 FETCH (UID 1 FLAGS (\\Seen) INTERNALDATE \"06-May-2024 07:08:09 +0000\" RFC822.SIZE "
                + (header + text).length()
                + (line.contains("BODYSTRUCTURE")
                        ? " BODYSTRUCTURE (\"TEXT\" \"PLAIN\" NIL NIL NIL \"7BIT\" " + text.length() + " 1)"
                        : "")
                + SECTION.matcher(line)
                        .results()
                        .map(section -> {
                            String part = requireNonNullElse(section.group(1), "");
                            String content = part.isEmpty() ? header + text : part.startsWith("HEADER") ? header : text;
                            return " " + section.group().replace(".PEEK", "") + " {" + content.length() + "}\r\n"
                                    + content;
                        })
                        .collect(joining())
                + ")\r\n";
    }
}
