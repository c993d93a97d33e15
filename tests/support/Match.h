#pragma once

#include <QRegularExpression>
#include <QTest>

namespace cr::test {

inline bool verifyMatch(const QString &text, const QString &pattern, const char *file, int line)
{
    return QTest::qVerify(text.contains(QRegularExpression(pattern)), qPrintable(pattern), qPrintable(text),
                          file, line);
}

} // namespace cr::test

/// Like QVERIFY(), for a text that must contain a match. A failure shows the text.
#define VERIFY_MATCH(text, pattern)                                                                          \
    do {                                                                                                     \
        if (!cr::test::verifyMatch(text, pattern, __FILE__, __LINE__))                                       \
            return;                                                                                          \
    } while (false)
