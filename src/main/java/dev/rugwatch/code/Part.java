package dev.rugwatch.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A block in its place among the others. Two are equal only if they are the same. */
public final class Part {
    private final PackageCode holder;
    private final SourceFile file;
    private final Reading.Block block;
    private final @Nullable Part parent;
    final List<Part> uses = new ArrayList<>();
    final List<Part> users = new ArrayList<>();
    private final Part owner;

    Part(PackageCode holder, SourceFile file, Reading.Block block, @Nullable Part parent) {
        this.holder = holder;
        this.file = file;
        this.block = block;
        this.parent = parent;
        owner = block.kind() == Reading.Kind.ARM && parent != null ? parent.owner : this;
    }

    public PackageCode holder() {
        return holder;
    }

    public SourceFile file() {
        return file;
    }

    public Reading.Block block() {
        return block;
    }

    public Optional<Part> parent() {
        return Optional.ofNullable(parent);
    }

    /** The function or module that it is, or is an arm of. */
    public Part owner() {
        return owner;
    }

    /** The top level of its file. */
    Part module() {
        Part top = this;
        while (top.parent != null) {
            top = top.parent;
        }
        return top;
    }

    public boolean is(Reading.Kind kind) {
        return block.kind() == kind;
    }

    /** Null in the package's own code. */
    public @Nullable String dependency() {
        return file.bundledIn().orElse(holder.dependency());
    }

    public String installedPath() {
        return holder.installedPath().apply(file.path());
    }
}
