#include "services/guard/integration/Home.h"
#include "services/guard/integration/UserHooks.h"

#include <QDir>

namespace cr::integration {
namespace {

/// Links here are the user's own, as with dotfiles, so they are followed and kept.
class LocalHome : public Home
{
public:
    Result<Found> inspect(const QString &dataDir) const override
    {
        const QFileInfo file(user_hooks::path());
        const QFileInfo folder(file.path());
        for (const QFileInfo &part : {folder, file}) {
            if (part.isSymbolicLink() && !part.exists())
                return refusalOf(part.filePath(), "is a link to something that is not there");
        }
        if (folder.exists() && !folder.isDir())
            return refusalOf(folder.filePath(), "is not a folder");
        const QString path = file.isSymbolicLink() ? file.canonicalFilePath() : file.filePath();
        const auto bytes = contentOf(path);
        if (!bytes)
            return bytes.error();
        return Found{path, *bytes, folder.exists(), folder.exists(), user_hooks::command(dataDir)};
    }

    Result<> apply(const Edit &edit) const override { return integration::apply(edit); }

    void removeFolder() const override
    {
        const QFileInfo folder(QFileInfo(user_hooks::path()).path());
        if (!folder.isSymbolicLink() && !folder.isJunction())
            QDir().rmdir(folder.filePath());
    }
};

} // namespace

std::unique_ptr<Home> openLocalHome()
{
    return std::make_unique<LocalHome>();
}

} // namespace cr::integration
