package dev.rugwatch.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks routes that need no token. Every other route does. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Public {}
