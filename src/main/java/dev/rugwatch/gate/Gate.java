package dev.rugwatch.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.ecosystem.gate.GateProtocol;
import dev.rugwatch.ecosystem.gate.Offer;
import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.model.Digests;
import java.nio.ByteBuffer;
import java.util.Optional;

/** One server's gate at one moment, with the answers that it has given. */
public final class Gate {
    private static final long MOST_REMEMBERED_CHARACTERS = 4 << 20;

    private final Stock stock;
    private final Offer offer;
    private final boolean needsLogin;
    private final Cache<GateProtocol.Question, Reply> replies = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_REMEMBERED_CHARACTERS)
            .weigher((GateProtocol.Question question, Reply reply) ->
                    question.toString().length() + reply.length())
            .build();

    /** An answer, with the bytes and the tag of a document. */
    public static final class Reply {
        private final GateProtocol.Answer answer;
        private final byte[] body;
        private final String tag;

        Reply(GateProtocol.Answer answer) {
            this.answer = answer;
            String text = answer instanceof GateProtocol.Document document ? document.text() : "";
            body = text.getBytes(UTF_8);
            tag = '"'
                    + (answer instanceof GateProtocol.Archive archive
                                    ? archive.file().integrity().hex()
                                    : Digests.sha256(text))
                            .substring(0, 32)
                    + '"';
        }

        public GateProtocol.Answer answer() {
            return answer;
        }

        public ByteBuffer body() {
            return ByteBuffer.wrap(body);
        }

        public String tag() {
            return tag;
        }

        int length() {
            return body.length;
        }
    }

    Gate(Stock stock, Offer offer) {
        this.stock = stock;
        this.offer = offer;
        needsLogin = offer.trees().stream().anyMatch(Tree::needsLogin);
    }

    Stock stock() {
        return stock;
    }

    public Offer offer() {
        return offer;
    }

    /** Whether the registry gave any of it only for credentials. */
    public boolean needsLogin() {
        return needsLogin;
    }

    public boolean arriving() {
        return stock.arriving();
    }

    public Optional<Reply> remembered(GateProtocol.Question question) {
        return Optional.ofNullable(replies.getIfPresent(question));
    }

    public Reply reply(GateProtocol.Question question) {
        return remembered(question).orElseGet(() -> {
            Reply reply = new Reply(PackageManager.of(offer.server()).gate().answer(offer, question));
            replies.put(question, reply);
            return reply;
        });
    }
}
