package dev.rugwatch.ecosystem;

import dev.rugwatch.model.Settings;
import dev.rugwatch.registry.Network;
import dev.rugwatch.registry.NetworkSetting;
import java.util.stream.Stream;

/** Finds the way out of this machine in the settings that its user already has. */
public final class Networks {
    private Networks() {}

    /** The usual variables, then the package managers' settings, whose proxies are not meant for an intranet's plain HTTP. */
    public static Network of(Settings settings) {
        return new Network(Stream.concat(
                        NetworkSetting.inVariables(settings),
                        PackageManager.all().stream()
                                .flatMap(manager -> manager.networkSettings(settings).stream())
                                .filter(setting -> setting.kind() != NetworkSetting.Kind.HTTP_PROXY))
                .toList());
    }
}
