#pragma once

#include "frontends/desktop/models/ListModel.h"
#include "model/Element.h"

namespace cr::desktop {

/// A conversation. A row is the element as docs/protocol.md spells it, made only when a view asks for it.
/// An assistant's has `parts` in place of its HTML and code blocks; see proseParts().
class MessageModel : public cr::desktop::ListModel
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using ListModel::ListModel;

    void update(const Messages &messages);
    /// For another chat, whose rows have nothing to do with these.
    void replace(const Messages &messages);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

private:
    Messages m_messages;
};

} // namespace cr::desktop
