#pragma once

#include "frontends/desktop/models/ListModel.h"

namespace cr::desktop {

/// A short list of ready-made rows, each with an "id".
class RowModel : public cr::desktop::ListModel
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using ListModel::ListModel;

    const QList<QVariantMap> &rows() const { return m_rows; }
    void setRows(const QList<QVariantMap> &rows)
    {
        reconcile(m_rows, rows, [](const QVariantMap &row) { return row["id"].toString(); });
    }

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    QVariant data(const QModelIndex &index, int role) const override
    {
        return role == Qt::UserRole && index.isValid() ? m_rows.at(index.row()) : QVariant();
    }

private:
    QList<QVariantMap> m_rows;
};

} // namespace cr::desktop
