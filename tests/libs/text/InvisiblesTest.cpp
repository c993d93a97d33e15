#include "libs/text/Invisibles.h"
#include "support/TestMain.h"

using namespace cr;

class InvisiblesTest : public QObject
{
    Q_OBJECT

private slots:
    void spellsOutWhatCannotBeSeen()
    {
        const QString command = QString("a\tb\n") + QChar(0x202E) + QChar(0xA0) + u'\r' + QChar(0xD800) +
                                QString::fromUcs4(U"\U000E0041");
        QCOMPARE(withInvisiblesShown(command).replace(QChar(0x27E8), u'<').replace(QChar(0x27E9), u'>'),
                 QString("a\tb\n<U+202E><U+00A0><U+000D>") + QChar(0xFFFD) + "<U+E0041>");
    }

    void spellsOutFillersAndWhatTheCallerAdds()
    {
        QCOMPARE(withInvisiblesShown("é😀\u3164\u2028\t", U"\t"), "é😀⟨U+3164⟩⟨U+2028⟩⟨U+0009⟩");
    }
};

const test::Registered<InvisiblesTest> registeredInvisiblesTest;

#include "InvisiblesTest.moc"
