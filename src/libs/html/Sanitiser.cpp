#include "libs/html/Sanitiser.h"

#include <QHash>
#include <QRegularExpression>
#include <QUrl>

#include <gumbo.h>

#include <memory_resource>
#include <span>

namespace cr::html {
namespace {

/// Deeper nesting loses its tags, but keeps its text.
constexpr qsizetype deepestNesting = 64;

enum class Role {
    Unwrapped, ///< The tag goes, its content stays.
    UnwrappedBlock,
    Dropped,
    Inline,
    Block,
    Cell,
    Void,
};

Role roleOf(const GumboNode &node)
{
    static const QHash<QString, Role> roles = [] {
        QHash<QString, Role> table;
        const auto add = [&table](Role role, const QString &tags) {
            for (const QString &tag : tags.split(u' '))
                table.insert(tag, role);
        };
        add(Role::Inline, "a b code del em i kbd s strong sub sup");
        add(Role::Block, "blockquote h1 h2 h3 h4 h5 h6 li ol p pre table tbody tfoot thead tr ul");
        add(Role::Cell, "td th");
        add(Role::Void, "br hr");
        add(Role::UnwrappedBlock, "article dd details div dt figure section summary");
        add(Role::Dropped, "head iframe noembed noframes noscript object script select style textarea title");
        return table;
    }();
    if (node.type != GUMBO_NODE_ELEMENT || node.v.element.tag_namespace != GUMBO_NAMESPACE_HTML)
        return Role::Dropped;
    return roles.value(QString::fromLatin1(gumbo_normalized_tagname(node.v.element.tag)), Role::Unwrapped);
}

QString attribute(const GumboElement &element, const char *name)
{
    const GumboAttribute *found = gumbo_get_attribute(&element.attributes, name);
    return found ? QString::fromUtf8(found->value) : QString();
}

QString numericAttribute(const GumboElement &element, const char *name)
{
    static const QRegularExpression number(R"(\A[0-9]{1,9}\z)");
    const QString value = attribute(element, name);
    return number.match(value).hasMatch() ? QString(" %1=\"%2\"").arg(QString::fromLatin1(name), value)
                                          : QString();
}

QString linkAttributes(const GumboElement &element)
{
    const QUrl url(attribute(element, "href").trimmed());
    const bool isWeb = (url.scheme() == "https" || url.scheme() == "http") && !url.host().isEmpty();
    if (!url.isValid() || !(isWeb || url.scheme() == "mailto"))
        return {};
    return " href=\"" + url.toString(QUrl::FullyEncoded).toHtmlEscaped() + R"(" rel="noopener noreferrer")";
}

QString allowedAttributes(const GumboElement &element)
{
    switch (element.tag) {
    case GUMBO_TAG_A:
        return linkAttributes(element);
    case GUMBO_TAG_OL:
        return numericAttribute(element, "start");
    case GUMBO_TAG_PRE:
        return numericAttribute(element, "data-code-block");
    default:
        return {};
    }
}

/// Walks the tree with a stack of its own, so that no input can overflow the real one.
class Writer
{
public:
    QString write(const GumboNode &root)
    {
        enter(root);
        while (!m_open.isEmpty()) {
            OpenElement &element = m_open.last();
            if (element.unvisited.empty()) {
                leave();
                continue;
            }
            const auto *child = static_cast<const GumboNode *>(element.unvisited.front());
            element.unvisited = element.unvisited.subspan(1);
            if (child->type == GUMBO_NODE_TEXT || child->type == GUMBO_NODE_WHITESPACE)
                writeText(QString::fromUtf8(child->v.text.text));
            else
                enter(*child);
        }
        return m_html;
    }

private:
    struct OpenElement {
        Role role = Role::Unwrapped;
        QString closingTag;
        std::span<void *const> unvisited;
    };

    void enter(const GumboNode &node)
    {
        const Role role = roleOf(node);
        if (role == Role::Dropped)
            return;
        const GumboElement &element = node.v.element;
        if (element.tag == GUMBO_TAG_IMG)
            writeText(attribute(element, "alt"));
        if (element.tag == GUMBO_TAG_INPUT && attribute(element, "type") == "checkbox")
            writeBox(gumbo_get_attribute(&element.attributes, "checked") != nullptr);
        separate(role);

        QString closingTag;
        if (role != Role::Unwrapped && role != Role::UnwrappedBlock && m_open.size() < deepestNesting) {
            const QString tag = QString::fromLatin1(gumbo_normalized_tagname(element.tag));
            if (role != Role::Void)
                writeSeparator();
            m_html += u'<' + tag + allowedAttributes(element) + u'>';
            if (role != Role::Void)
                closingTag = "</" + tag + u'>';
        }
        m_open.append({role, closingTag, {element.children.data, element.children.length}});
    }

    void leave()
    {
        const OpenElement element = m_open.takeLast();
        m_html += element.closingTag;
        separate(element.role);
    }

    /// Notes the white space that is due before whatever comes next.
    void separate(Role role)
    {
        if (role == Role::Block || role == Role::UnwrappedBlock || role == Role::Void)
            m_separator = u'\n';
        else if (role == Role::Cell && m_separator.isNull())
            m_separator = u'\t';
    }

    void writeSeparator()
    {
        if (!m_separator.isNull() && std::exchange(m_lineHasText, false))
            m_html += m_separator;
        m_separator = QChar();
    }

    /// That of a task list, as text, which every front end can show.
    void writeBox(bool isTicked)
    {
        writeText(isTicked ? QString("☑ ") : QString("☐ "));
        m_followsBox = true;
    }

    void writeText(QString text)
    {
        if (std::exchange(m_followsBox, false) && text.startsWith(u' '))
            text.remove(0, 1);
        const bool isBetweenBlocks = !m_separator.isNull() && text.trimmed().isEmpty();
        if (text.isEmpty() || isBetweenBlocks)
            return;
        writeSeparator();
        m_html += text.toHtmlEscaped();
        m_lineHasText = true;
    }

    QList<OpenElement> m_open;
    QString m_html;
    QChar m_separator;
    bool m_lineHasText = false;
    bool m_followsBox = false;
};

} // namespace

QString sanitise(const QString &untrusted)
{
    // One arena holds the whole tree, because Gumbo's own clean-up recurses as deep as the input nests.
    std::pmr::monotonic_buffer_resource arena;
    GumboOptions options = kGumboDefaultOptions;
    options.userdata = &arena;
    options.allocator = [](void *memory, size_t size) {
        return static_cast<std::pmr::memory_resource *>(memory)->allocate(std::max<size_t>(size, 1));
    };
    options.deallocator = [](void *, void *) {};
    options.max_errors = 0;

    const QByteArray document = "<!doctype html><body>" + untrusted.toUtf8();
    const GumboOutput *output =
        gumbo_parse_with_options(&options, document.constData(), static_cast<size_t>(document.size()));
    return Writer().write(*output->root);
}

} // namespace cr::html
