package dev.rugwatch.feed;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.knowledge.Clients;
import dev.rugwatch.knowledge.FilePattern;
import dev.rugwatch.knowledge.SensitiveFile;
import dev.rugwatch.model.Json;
import java.util.Objects;
import java.util.stream.Stream;

/** Renovate's settings for the pinned servers in a repository. It has no manager of its own for these files. */
public final class RenovatePreset {
    /** What may stand between two words of a command, be they in one text or in a list. */
    private static final String GAP = "(?:[\\s\"',\\[\\]]|\\n\\s*- |args[\"']?\\s*[:=])+";

    private RenovatePreset() {}

    public static ObjectNode of(String site) {
        ObjectNode preset =
                Json.object().put("description", "Move pinned MCP servers to the releases that Rugwatch has cleared");
        ArrayNode managers = preset.putArray("customManagers");
        for (PackageManager ecosystem : PackageManager.all()) {
            String datasource = "rugwatch-" + ecosystem.label();
            preset.withObjectProperty("customDatasources")
                    .putObject(datasource)
                    .put(
                            "defaultRegistryUrlTemplate",
                            site + "/v1/releases?package=" + ecosystem.label() + ":{{packageName}}");
            ObjectNode manager = managers.addObject()
                    .put("customType", "regex")
                    .put("datasourceTemplate", "custom." + datasource)
                    .put("versioningTemplate", ecosystem.versions().renovateName());
            Clients.serverLists()
                    .map(SensitiveFile.Servers::location)
                    .filter(location -> location.base() == FilePattern.Base.PROJECT)
                    .map(location -> "**/" + location.glob())
                    .distinct()
                    .forEach(manager.putArray("managerFilePatterns")::add);
            manager.putArray("matchStrings").add(pin(ecosystem));
        }
        return preset;
    }

    /** A runner, its options with their values, and then a package with an exact version. */
    private static String pin(PackageManager ecosystem) {
        String runners = ecosystem.runners().all().stream()
                .map(runner -> "(?:" + runner.programs() + ")(?:\\.cmd|\\.exe)?"
                        + Stream.of(runner.group(), runner.subcommand())
                                .filter(Objects::nonNull)
                                .map(word -> GAP + "(?:" + word + ")")
                                .collect(joining()))
                .collect(joining("|"));
        String option = GAP + "-[^\\s\"',]*(?:" + GAP + "[\\d/.h][^\\s\"',]*)??";
        return "\\b(?:" + runners + ")(?:" + option + ")*" + GAP
                + "(?:--[a-z]+=|npm:)?(?<depName>(?:@[\\w.-]+/)?\\w[\\w.-]*)(?:\\[[\\w,-]*\\])?(?:@|==)(?<currentValue>\\d[\\w.+!-]*)";
    }
}
