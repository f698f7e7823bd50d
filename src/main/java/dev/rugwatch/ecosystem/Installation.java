package dev.rugwatch.ecosystem;

import dev.rugwatch.decoy.RegistryGateway;
import java.util.function.Function;

/**
 * The two ends of installing one release in one sandbox.
 *
 * @param gateway needed before the sandbox is, to be part of its stand-in internet
 * @param installer makes the installer that fetches through it
 */
public record Installation(RegistryGateway gateway, Function<InstallSite, Installer> installer) {}
