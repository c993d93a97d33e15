// Reads one element or request from each line of JSON, and prints its Telegram messages as a line of JSON.
#include "frontends/telegram/text/Render.h"
#include "frontends/telegram/text/Split.h"
#include "libs/html/Sanitiser.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <iostream>

using namespace cr;
using namespace cr::telegram;

namespace {

CodeBlock readBlock(const QJsonValue &json)
{
    CodeBlock block{json["code"].toString(), json["language"].toString(), json["filename"].toString()};
    for (const QJsonValue line : json["diffLines"].toArray())
        block.diffLines.append({line["kind"].toString(), line["text"].toString()});
    return block;
}

Text renderLine(const QJsonDocument &json)
{
    const QString type = json["type"].toString();
    if (type == "human")
        return render(Element{.content = HumanMessage{json["text"].toString()}});
    if (type == "tool")
        return renderWhole({.action = json["action"].toString(),
                            .summary = json["summary"].toString(),
                            .diff = readBlock(json["diff"])});
    if (type == "request")
        return render(Request{.kind = Request::Kind::Command,
                              .description = json["description"].toString(),
                              .command = json["command"].toString()});
    AssistantMessage answer{html::sanitise(json["html"].toString())};
    for (const QJsonValue block : json["codeBlocks"].toArray())
        answer.codeBlocks.append(readBlock(block));
    return render(Element{.content = answer});
}

} // namespace

int main()
{
    for (std::string line; std::getline(std::cin, line);) {
        const Text text = renderLine(QJsonDocument::fromJson(QByteArray::fromStdString(line)));
        const QJsonDocument messages(QJsonArray::fromStringList(toMessages(text)));
        std::cout << messages.toJson(QJsonDocument::Compact).toStdString() << '\n';
    }
}
