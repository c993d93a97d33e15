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

    void carryOut(const Direction &direction, const Director &director, const OnDirected &done);

    /// `{id, name, role, task, parentId, depth, preset, status, chatId, project}`.
    QJsonObject describe(const Operator &one) const;

private:
    void switchTo(const Operator &one, const Director &director, const OnDirected &done);
    Result<QString> pause(Operator one, const Director &director);
    Result<QString> resume(const Operator &one, const Director &director);
    void dismiss(const Operator &one, const Director &director, const OnDirected &done);
    void stopEach(QList<Operator> working, Directed directed, const Director &director,
                  const OnDirected &done);
    Result<> allowPreset(const QString &chatId, const QString &preset);
    void holdPausedChats();

    const OperatorContext &m_context;
    Spawner m_spawner;
    Merger m_merger;
};

} // namespace cr
