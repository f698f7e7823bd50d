package dev.rugwatch.sandbox;

import static java.util.Objects.requireNonNullElse;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.Info;
import com.github.dockerjava.api.model.VersionComponent;
import dev.rugwatch.model.RugwatchException;
import java.util.List;

/** Engines that answer as Docker does, but whose containers the probe cannot follow. */
final class EngineFitness {
    private static final String REMEDY =
            "; point DOCKER_HOST at a Docker Engine that runs as root on this machine, or unset it and stop that one";

    private EngineFitness() {}

    static void require(DockerClient docker) {
        Info info = docker.infoCmd().exec();
        List<VersionComponent> parts =
                requireNonNullElse(docker.versionCmd().exec().getComponents(), List.of());
        if (parts.stream().anyMatch(part -> String.valueOf(part.getName()).contains("Podman"))) {
            throw new RugwatchException("the engine is Podman, which Rugwatch cannot scan with" + REMEDY);
        }
        if (String.valueOf(info.getOperatingSystem()).contains("Docker Desktop")) {
            throw new RugwatchException(
                    "the engine is Docker Desktop, whose containers run in another machine" + REMEDY);
        }
        if (requireNonNullElse(info.getSecurityOptions(), List.<String>of()).contains("name=rootless")) {
            throw new RugwatchException("the engine is rootless, so the probe cannot follow its containers" + REMEDY);
        }
        if (!System.getProperty("os.version").equals(info.getKernelVersion())) {
            throw new RugwatchException("the engine runs on another kernel than Rugwatch does" + REMEDY);
        }
    }
}
