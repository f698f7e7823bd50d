package dev.rugwatch.ecosystem.gate;

/** How an ecosystem's installers ask a registry, and what the gate tells them. Pure: nothing here fetches. */
public interface GateProtocol {
    /**
     * @param site the address of the service, with no closing slash
     * @param gate the address of this server's gate, with one
     * @param path what follows that, decoded
     * @param installer the product that its `User-Agent` names first, in lower case
     * @param accept its header of that name
     */
    record Question(String site, String gate, String path, String installer, String accept) {}

    sealed interface Answer {}

    /** @param listsServer whether it is the list of the server's own versions, from which an installer chooses */
    record Document(String type, String text, boolean listsServer) implements Answer {}

    record Archive(Tree.File file) implements Answer {}

    /** Of a version of the server itself. */
    record Refused(String version) implements Answer {}

    /** It is in no cleared tree. */
    record Outside() implements Answer {}

    /** What follows a gate's address in the one that installers are given. */
    String indexPath();

    Answer answer(Offer offer, Question question);
}
