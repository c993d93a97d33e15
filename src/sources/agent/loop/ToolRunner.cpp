#include "sources/agent/loop/ToolRunner.h"

#include "base/Logging.h"
#include "base/Masking.h"
#include "base/Random.h"

#include <QJsonDocument>

namespace cr::agent {
namespace {
constexpr qsizetype maxPreviewLength = 1'200;
}

Result<> ToolRunner::callAll(llm::Message turn)
{
    for (llm::ToolRequest &request : turn.calls)
        request.id = journal.newCallId(request.id);
    // Some servers refuse a conversation in which a call is malformed.
    llm::Message kept = turn;
    for (llm::ToolRequest &request : kept.calls) {
        if (!toolNamed(request.name))
            request.name = "unknown_tool";
        if (!QJsonDocument::fromJson(request.arguments.toUtf8()).isObject())
            request.arguments = "{}";
    }
    Result<> result = journal.record({run_event::modelTurn, {{"message", toJson(kept)}}});
    for (const llm::ToolRequest &request : std::as_const(turn.calls)) {
        if (result && !evidence.isRefused())
            result = worker.isStopped() ? Worker::stoppedError() : call(request);
    }
    return result;
}

void ToolRunner::lookForChanges(const QString &command)
{
    const bool hasChanged = changes.look();
    if (hasChanged)
        warnIfFailed(journal.folder().write(RunFolder::diffFile, changes.diff()));
    evidence.noteEffect(command, hasChanged || (!command.isEmpty() && !changes.isSeenByGit()));
}

Result<> ToolRunner::call(const llm::ToolRequest &request)
{
    const Tool *tool = toolNamed(request.name);
    const ToolLevel level = tool ? tool->level : ToolLevel::Read;
    const Result<Step> step = prepareCall(request.name, request.arguments, toolContext);
    // Nothing is done that the run has no record of.
    if (auto recorded = journal.record({run_event::callStarted,
                                        {{"callId", request.id},
                                         {"name", request.name},
                                         {"action", step ? step->action : request.name},
                                         {"subject", step ? step->subject : QString()}}});
        !recorded)
        return recorded;
    const Result<ToolOutput> output = step ? perform(*step, request.id) : step.error();
    if (output)
        evidence.note(level, *step, *output);
    else
        evidence.noteMistake(level, output.error().message);

    const QString text =
        output ? keep(*output, request.name) : keep({"Error: " + output.error().message}, "error");
    QJsonObject payload{{"callId", request.id},
                        {"message", toJson(llm::Message{"tool", text, {}, request.id})}};
    if (output && !step->edits.isEmpty())
        payload.insert("diff", step->diff());
    const bool hasWorked = output && !output->hasFailed();
    return journal.record(
        {hasWorked ? QString(run_event::callCompleted) : QString(run_event::callFailed), payload});
}

Result<ToolOutput> ToolRunner::perform(const Step &step, const QString &callId)
{
    if (step.command.isEmpty() && step.edits.isEmpty())
        return step.perform();
    // Its key is new each time, so that an answer to one request can never fit another.
    const Request request{.key = randomToken(12),
                          .kind = step.edits.isEmpty() ? Request::Kind::Command : Request::Kind::Approval,
                          .description = step.edits.isEmpty() ? QString() : "Change " + step.subject,
                          .command = step.command,
                          .diff = step.diff()};
    warnIfFailed(
        journal.record({run_event::approvalPending,
                        {{"callId", callId}, {"command", request.command}, {"diff", request.diff}}}));
    const auto approver = worker.await<QString>(std::bind_front(permit, request));
    warnIfFailed(journal.record({run_event::approvalResolved,
                                 {{"callId", callId},
                                  {"isApproved", static_cast<bool>(approver)},
                                  {"text", approver ? *approver : approver.error().message}}}));
    if (!approver) {
        evidence.noteRefusal(approver.error().message);
        return approver.error();
    }
    changes.expect(step.edits);
    auto output = worker.isStopped() ? Worker::stoppedError() : step.perform();
    lookForChanges(step.command);
    return output;
}

/// What the model is told of an output. Its files, and a text that is too long, become artifacts.
QString ToolRunner::keep(const ToolOutput &output, const QString &toolName) const
{
    for (const QString &path : output.files)
        journal.folder().copyToArtifacts(path);
    const qsizetype limit = toolContext.settings.toolOutputLimit;
    QString text = maskSecrets(output.text);
    if (output.isPaged || text.size() <= limit)
        return text;
    const auto path = journal.folder().addArtifact(toolName + ".txt", text);
    return process::abridged(text, std::min(limit, maxPreviewLength)) +
           (path ? "\n[All of it is in " + *path + ".]" : QString());
}

} // namespace cr::agent
