package dev.rugwatch.extract.text;

import static dev.rugwatch.testing.Seeded.forAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.fact.Source;
import dev.rugwatch.recording.Canary;
import dev.rugwatch.testing.Seeded;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;

class CanaryPropertiesTest {
    /** Raw deflate has no signature, so it is found only where a value starts, and padding would hide it. */
    private static final List<Named<UnaryOperator<String>>> ENCODINGS = CanaryFinderTest.encodings()
            .filter(encoding -> !encoding.getName().equals("raw deflate"))
            .toList();

    private static Canary canary(Seeded any) {
        return new Canary(
                any.of(List.of(Source.Kind.values())),
                new Source.Other("label"),
                any.text(20, 32, Seeded.ALPHANUMERIC));
    }

    private static String padding(Seeded any) {
        return any.text(0, 9, Seeded.ALPHANUMERIC + " =&") + any.of("\"", "<", ";");
    }

    private static void check(Seeded any, Canary canary, String content, boolean found) {
        List<Named<UnaryOperator<String>>> stack = any.list(0, 3, () -> any.of(ENCODINGS));
        String bytes = any.text(0, 5, Seeded.ALPHANUMERIC) + content + any.text(0, 5, Seeded.ALPHANUMERIC);
        for (Named<UnaryOperator<String>> encoding : stack) {
            bytes = padding(any) + encoding.getPayload().apply(bytes) + new StringBuilder(padding(any)).reverse();
        }

        assertThat(new CanaryFinder(List.of(canary), new Decoder()).find(bytes).containsKey(canary))
                .as("%s is found in %s under %s", canary.value(), content, stack)
                .isEqualTo(found);
    }

    @Test
    void aCanaryIsFoundUnderAnyStackOfEncodings() {
        forAll(150, any -> {
            Canary canary = canary(any);
            check(any, canary, canary.value(), true);
        });
    }

    @Test
    void aCanaryIsNotFoundInOtherTextThatBeginsLikeIt() {
        forAll(80, any -> {
            Canary canary = canary(any);
            check(any, canary, canary.value().substring(0, 7) + any.text(20, 60, Seeded.ALPHANUMERIC), false);
        });
    }
}
