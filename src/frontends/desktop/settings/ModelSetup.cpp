#include "frontends/desktop/settings/ModelSetup.h"

#include <QLocale>
#include <QPointer>

namespace cr::desktop {

ModelSetup::ModelSetup(llm::Client &model, QObject *parent) : QObject(parent), m_model(model)
{
    connect(&model, &llm::Client::changed, this, &ModelSetup::changed);
}

void ModelSetup::storeKey(const QString &pasted)
{
    m_model.storeKey(pasted, [self = QPointer(this)](const Result<> &stored) {
        if (!self)
            return;
        self->m_keyProblem = stored ? QString() : stored.error().message;
        self->m_testProblem.clear();
        emit self->changed();
    });
}

void ModelSetup::toggleTest()
{
    constexpr qsizetype maxShownLength = 200;
    m_testAnswer.clear();
    m_testProblem.clear();
    if (m_test) {
        delete std::exchange(m_test, nullptr);
    } else {
        m_test = new QObject(this);
        const auto show = [this](const QString &more) {
            m_testAnswer = (m_testAnswer + more).left(maxShownLength);
            emit changed();
        };
        m_model.ask(m_test, {llm::Tier::Execution, "Answer in five words.", "Are you there?", show},
                    [this](const Result<QString> &answer) {
                        m_testProblem = answer ? QString() : answer.error().message;
                        std::exchange(m_test, nullptr)->deleteLater();
                        emit changed();
                    });
    }
    emit changed();
}

QString ModelSetup::usage() const
{
    const QLocale locale;
    QStringList lines;
    for (const llm::Usage &used : m_model.usage())
        lines.append(tr("%1: requests %2, tokens in %3, out %4")
                         .arg(used.model, locale.toString(used.requests), locale.toString(used.tokensIn),
                              locale.toString(used.tokensOut)));
    return lines.isEmpty() ? tr("None yet.") : lines.join(u'\n');
}

} // namespace cr::desktop
