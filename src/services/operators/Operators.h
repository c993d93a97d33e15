#pragma once

#include "services/operators/Merger.h"
#include "services/operators/Spawner.h"

namespace cr {

/// Carries out every order about an operator, whoever gives it.
class Operators : public QObject
{
public:
    explicit Operators(const OperatorContext &context);
    ~Operators() override;
    Q_DISABLE_COPY_MOVE(Operators)

    void carryOut(const OperatorCommand &command, const Director &director, const OperatorCallback &done);

    /// `{id, name, role, task, parentId, depth, preset, status, chatId, project}`.
    QJsonObject describe(const Operator &one) const;

private:
    void switchTo(const Operator &one, const Director &director, const OperatorCallback &done);
    Result<QString> pause(Operator one, const Director &director);
    Result<QString> resume(const Operator &one, const Director &director);
    void dismiss(const Operator &one, const Director &director, const OperatorCallback &done);
    void stopEach(QList<Operator> working, OperatorResult result, const Director &director,
                  const OperatorCallback &done);
    Result<> allowPreset(const QString &chatId, const QString &preset);
    void holdPausedChats();

    const OperatorContext &m_context;
    Spawner m_spawner;
    Merger m_merger;
};

} // namespace cr
