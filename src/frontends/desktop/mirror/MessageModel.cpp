#include "frontends/desktop/mirror/MessageModel.h"

#include "frontends/desktop/mirror/RichText.h"
#include "libs/text/Invisibles.h"
#include "model/json/Json.h"

namespace cr::desktop {

void MessageModel::update(const Messages &messages)
{
    reconcile(m_messages, messages, [](const ElementPtr &element) { return element->id; });
}

void MessageModel::replace(const Messages &messages)
{
    beginResetModel();
    m_messages = messages;
    endResetModel();
    emit countChanged();
}

int MessageModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_messages.size());
}

QVariant MessageModel::data(const QModelIndex &index, int role) const
{
    if (role != Qt::UserRole || !index.isValid())
        return {};
    const Element &element = *m_messages.at(index.row());
    if (const auto *answer = element.as<AssistantMessage>())
        return QVariantMap{
            {"id", element.id}, {"type", QString("assistant")}, {"parts", proseParts(*answer)}};
    QVariantMap row = toJson(element, index.row()).toVariantMap();
    if (const auto *card = element.as<RunCommand>())
        row.insert("command", withInvisiblesShown(card->command));
    return row;
}

} // namespace cr::desktop
