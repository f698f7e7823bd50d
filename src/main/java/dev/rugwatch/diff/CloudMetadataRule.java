package dev.rugwatch.diff;

import dev.rugwatch.fact.Fact;
import dev.rugwatch.finding.Level;
import java.util.List;
import java.util.Set;

/** A connection to where a cloud machine's credentials are served. No generated argument names such a host. */
final class CloudMetadataRule implements Rule {
    private static final Set<String> SERVICES = Set.of(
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

    @Override
    public String id() {
        return "cloud-metadata";
    }

    @Override
    public boolean standing() {
        return true;
    }

    @Override
    public List<Hit> apply(Comparison comparison) {
        return Hit.bySubject(
                Level.ALERT,
                comparison.gained(Fact.Host.class, Fact.Host::host).filter(host -> SERVICES.contains(host.host())),
                Fact.Host::host,
                (host, _) -> "Contacts the cloud metadata service at " + host);
    }
}
