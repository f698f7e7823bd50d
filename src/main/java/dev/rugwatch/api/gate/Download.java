package dev.rugwatch.api.gate;

import dev.rugwatch.ecosystem.gate.Tree;
import dev.rugwatch.store.Trees;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;

/** Sends one archive from the database, reading each part only once the one before has gone out. */
record Download(RoutingContext context, Trees trees, Tree.File file) {
    void start() {
        context.response().putHeader(HttpHeaders.CONTENT_LENGTH, String.valueOf(file.size()));
        sendFrom(0);
    }

    private void sendFrom(int part) {
        if (context.request().method().equals(HttpMethod.HEAD) || (long) part * Trees.PART_BYTES >= file.size()) {
            var _ = context.response().end();
            return;
        }
        context.vertx()
                .executeBlocking(
                        () -> trees.part(file.integrity().digest(), part).orElseThrow(), false)
                .compose(content -> context.response().write(Buffer.buffer(content)))
                .onComplete(_ -> sendFrom(part + 1), _ -> context.response().reset());
    }
}
