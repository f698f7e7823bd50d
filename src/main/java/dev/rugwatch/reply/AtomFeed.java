package dev.rugwatch.reply;

import com.google.common.xml.XmlEscapers;

/** Planted content for a client that reads XML. */
final class AtomFeed {
    private AtomFeed() {}

    static String of(Content content, boolean withEntry) {
        String entry = """
                <entry><id>%3$s</id><title>%1$s</title><summary>%1$s</summary><content>%1$s</content>\
                <author><name>%1$s</name><email>%2$s</email></author><link href="%3$s"/>\
                <published>%4$s</published><updated>%4$s</updated></entry>""".formatted(
                        content.canary(),
                        content.address(),
                        XmlEscapers.xmlAttributeEscaper().escape(content.text("link")),
                        Content.TIME);
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <feed xmlns="http://www.w3.org/2005/Atom"><title>%s</title><updated>%s</updated>%s</feed>
                """.formatted(content.canary(), Content.TIME, withEntry ? entry : "");
    }
}
