#pragma once

#include "frontends/desktop/models/ListModel.h"

namespace cr::desktop {

/// A short list of ready-made rows, each with an "id".
class RowModel : public cr::desktop::ListModel
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariantList rows READ variants WRITE setVariants)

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
    QVariantList variants() const { return {m_rows.begin(), m_rows.end()}; }
    void setVariants(const QVariantList &variants)
    {
        QList<QVariantMap> rows;
        for (const QVariant &variant : variants)
            rows.append(variant.toMap());
        setRows(rows);
    }

    QList<QVariantMap> m_rows;
};

} // namespace cr::desktop
