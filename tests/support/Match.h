#pragma once

#include <QRegularExpression>
#include <QTest>

/// Like QVERIFY(), for a text that must contain a match. A failure shows the text.
#define VERIFY_MATCH(text, pattern)                                                                          \
    do {                                                                                                     \
        const QString searched = (text);                                                                     \
        QVERIFY2(searched.contains(QRegularExpression(pattern)), qPrintable(searched));                      \
    } while (false)
