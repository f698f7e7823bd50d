package dev.rugwatch.mcp;

import com.fasterxml.jackson.databind.JsonNode;

/** Carries JSON-RPC messages to and from one server. Neither a silent nor a flooding server may block the caller. */
public interface Transport extends AutoCloseable {
    /** May be called from any thread. */
    interface Receiver {
        /** One message; a batch arrives as its parts. */
        void onMessage(JsonNode message);

        /** Something was dropped, in either direction. */
        void onGap(String what);

        /** No more messages can come. */
        void onEnd();
    }

    /** Called once, before anything is sent. */
    void open(Receiver receiver);

    void send(JsonNode message);

    /** Tells the server that the client is done, once all that was sent has gone out. */
    @Override
    void close();
}
