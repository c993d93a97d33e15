#include "RelayScene.h"
#include "support/TestMain.h"

#include <QRegularExpression>

using namespace cr;

/// Holds the reference pages and the phone page's types to the table of operations.
class ReferenceTest : public QObject
{
    Q_OBJECT

    static QString projectFile(const QString &path)
    {
        QFile file(QString(PROJECT_FOLDER) + u'/' + path);
        return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll())
                                                                : QString();
    }

    static QStringList matchesIn(const QString &text, const QString &pattern)
    {
        QStringList found;
        for (const auto &match : QRegularExpression(pattern).globalMatch(text))
            found.append(match.captured(1));
        return found;
    }

    static QString typeOf(const Parameters &parameters)
    {
        using enum Parameter::Type;
        QStringList fields;
        for (const Parameter &one : parameters) {
            const QMap<Parameter::Type, QString> types{
                {Whole, "number"},
                {Scalar, "number | string"},
                {Flag, "boolean"},
                {Record, one.type == Record ? typeOf(one.fields) : QString()}};
            const QString type = one.choices.isEmpty() ? types.value(one.type, "string")
                                                       : u'\'' + one.choices.join("' | '") + u'\'';
            fields.append(one.name + (one.isRequired ? QString(": ") : QString("?: ")) + type +
                          (one.maxItems > 0 ? QString("[]") : QString()));
        }
        return u'{' + fields.join(", ") + u'}';
    }

    /// Compares the operations of one kind of caller with the lines of a page that name them.
    QStringList differences(const QString &page, Actor::Kind caller, const QString &namePattern,
                            const QStringList &saidOnce) const
    {
        QHash<QString, QString> documented;
        for (const QString &line : projectFile(page).split(u'\n')) {
            for (const QString &name : matchesIn(line, namePattern))
                documented[name] += line;
        }
        QStringList found;
        for (const ops::Operation &operation : m_scene->table().operations()) {
            if (!operation.callers.testFlag(caller))
                continue;
            const QString lines = documented.take(QString(operation.name).remove("tool:"));
            if (lines.isEmpty())
                found.append("undocumented: " + operation.name);
            for (const Parameter &parameter : operation.parameters) {
                if (!saidOnce.contains(parameter.name) &&
                    !lines.contains(parameter.name, Qt::CaseInsensitive))
                    found.append(QString("undocumented: %1 of %2").arg(parameter.name, operation.name));
            }
        }
        for (const QString &name : documented.keys())
            found.append("not in the table: " + name);
        return found;
    }

    std::optional<test::RelayScene> m_scene;

private slots:
    void initTestCase() { m_scene.emplace(); }
    void cleanupTestCase() { m_scene.reset(); }

    void protocolListsWhatDevicesMayCall()
    {
        // Pairing comes before there is a device to call as.
        const QString names =
            R"(`((?:GET|POST|DELETE) /api/(?!pair)[\w/-]+|command:(?!result)\w+|alert:seen|speech:listen))";
        QCOMPARE(differences("docs/protocol.md", Actor::Kind::Device, names, {"chatId", "teamId", "windowId"})
                     .join(u'\n'),
                 "");
    }

    void protocolListsTheTopicsAndEventKinds()
    {
        const QString page = projectFile("docs/protocol.md");
        for (const ops::Topic &topic : m_scene->table().topics()) {
            const QString line = matchesIn(page, "(.*`" + topic.name + "`.*)").join(u'\n');
            QVERIFY2(!line.isEmpty(), qPrintable(topic.name));
            QVERIFY2(topic.subscription.isEmpty() || line.contains(topic.subscription + ": true"),
                     qPrintable(topic.name));
        }
        const QString kinds = matchesIn(page, R"(\| `kind` \| (`approve`.*))").value(0);
        for (const ops::Operation &operation : m_scene->table().operations())
            QVERIFY2(operation.eventKind.isEmpty() || kinds.contains(u'`' + operation.eventKind + u'`'),
                     qPrintable(operation.eventKind));
    }

    void mcpPageListsWhatAgentsMayCall()
    {
        const QString names = R"((?:^\| |\G, |ends with )`([a-z]+_[a-z_]+|notifications/[a-z]+)`)";
        QCOMPARE(differences("docs/mcp.md", Actor::Kind::Agent, names, {}).join(u'\n'), "");
    }

    void phonePageHasTheTablesTypes()
    {
        QString types = "// Generated from the table of operations by tests/app/ReferenceTest.cpp.\n\n/**\n"
                        " * The arguments of each operation that a device may call.\n * @typedef {{\n";
        for (const ops::Operation &operation : m_scene->table().operations()) {
            if (operation.callers.testFlag(Actor::Kind::Device))
                types += QString(" *   '%1': %2,\n").arg(operation.name, typeOf(operation.parameters));
        }
        types += " * }} Operations\n */\n\nexport {};\n";

        const QString path = "resources/web/net/operations.js";
        QFile current(QCoreApplication::applicationDirPath() + "/operations.js");
        QVERIFY(current.open(QIODevice::WriteOnly) && current.write(types.toUtf8()) > 0);
        QVERIFY2(projectFile(path) == types,
                 qPrintable(QString("Copy %1 over %2.").arg(current.fileName(), path)));
    }
};

const test::Registered<ReferenceTest> registeredReferenceTest;

#include "ReferenceTest.moc"
