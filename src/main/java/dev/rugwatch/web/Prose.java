package dev.rugwatch.web;

/** Text whose line breaks belong to it. */
public record Prose(String text) {}
