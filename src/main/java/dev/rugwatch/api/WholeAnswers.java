package dev.rugwatch.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.util.Map;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Turns JSON into bytes before it is sent. Streaming it would hold a thread for as long as a client does not read. */
public class WholeAnswers {
    private final ObjectMapper mapper;

    WholeAnswers(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    /** Before the filter that keeps recent answers. */
    @ServerResponseFilter(priority = Priorities.USER + 1)
    public void write(ContainerResponseContext response) throws JsonProcessingException {
        Object entity = response.getEntity();
        if (entity instanceof Record || entity instanceof Map || entity instanceof JsonNode) {
            response.setEntity(mapper.writeValueAsBytes(entity));
        }
    }
}
