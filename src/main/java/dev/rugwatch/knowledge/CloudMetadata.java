package dev.rugwatch.knowledge;

import java.util.Set;

/** Where a cloud machine's credentials are served. */
public final class CloudMetadata {
    private static final Set<String> HOSTS = Set.of(
            "169.254.169.254",
            "169.254.170.2",
            "169.254.170.23",
            "fd00:ec2::254",
            "fd00:ec2::23",
            "100.100.100.200",
            "168.63.129.16",
            "192.0.0.192",
            "metadata",
            "metadata.google.internal",
            "metadata.goog",
            "metadata.tencentyun.com",
            "instance-data",
            "instance-data.ec2.internal");

    private CloudMetadata() {}

    public static boolean servedAt(String host) {
        return HOSTS.contains(host);
    }
}
