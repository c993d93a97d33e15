#pragma once

#include "sources/agent/loop/Evidence.h"

// What the models are told.
namespace cr::agent {

QString plannerInstructions(const QString &shellName);
QString workerInstructions(const QString &shellName);
QString verifierInstructions();

QString describeHits(const QList<IndexHit> &hits);
QString describePlan(const RoundPlan &plan);
QString describeJudgement(const Judgement &judgement);

/// "Title:" and the text below it; nothing for an empty text.
QString titled(const QString &title, const QString &text);

} // namespace cr::agent
