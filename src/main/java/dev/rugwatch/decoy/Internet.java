package dev.rugwatch.decoy;

import java.util.function.BooleanSupplier;

/** What all connections of one scan share. */
record Internet(
        WireLog log,
        Resolver resolver,
        CertificateAuthority authority,
        RegistryGateway gateway,
        Replies replies,
        Passwords passwords,
        String shellBait,
        BooleanSupplier sandboxBusy) {}
