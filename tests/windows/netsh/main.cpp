// Stands in for netsh, which in Wine agrees to everything and does nothing. The file that NETSH_RULES names
// has a line of settings for each rule. While a file of that name with ".managed" after it exists, changes
// fail.
#include <QCoreApplication>
#include <QFile>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments().mid(1);
    QFile file(qEnvironmentVariable("NETSH_RULES"));
    if (words.mid(0, 2) != QStringList{"advfirewall", "firewall"} || words.value(3) != "rule" ||
        !file.open(QIODevice::ReadWrite))
        return 1;
    QStringList rules = QString::fromUtf8(file.readAll()).split(u'\n', Qt::SkipEmptyParts);
    const QStringList settings = words.mid(4);
    const auto matches = [&settings](const QString &rule) {
        return std::ranges::all_of(settings, [&rule](const QString &setting) {
            return setting == "name=all" || rule.split(u'|').contains(setting);
        });
    };

    if (words[2] == "show")
        return std::ranges::any_of(rules, matches) ? 0 : 1;
    if (QFile::exists(file.fileName() + ".managed"))
        return 1;
    if (words[2] == "add")
        rules.append(settings.join(u'|'));
    else if (words[2] != "delete" || rules.removeIf(matches) == 0)
        return 1;
    return file.resize(0) && file.seek(0) && file.write(rules.join(u'\n').toUtf8()) >= 0 ? 0 : 1;
}
