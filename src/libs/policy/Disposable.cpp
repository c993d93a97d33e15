#include "libs/policy/Disposable.h"

#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"

namespace cr::policy {
namespace {

/// Only tools use these names, so they count wherever they lie.
constexpr QStringView toolFolders =
    u"generated __generated__ node_modules bower_components __pycache__ .*_cache .*-cache .cache .*cache "
    u"caches .venv venv .tox .nox "
    u"*.egg-info .eggs .hypothesis .ipynb_checkpoints htmlcov .next .nuxt .output .svelte-kit .astro "
    u".angular "
    u".turbo .vite .nx .expo .docusaurus .nyc_output .pnpm-store _cacache _npx .dart_tool deriveddata "
    u"cmakefiles cmake-build-* .cxx .stack-work dist-newstyle storybook-static playwright-report .terraform";
/// People use these too, so they count only in the workspace, and not among its sources.
constexpr QStringView outputFolders =
    u"build build-* build_* build? _build .build builddir dist dist-* out output target bin obj debug "
    u"release "
    u"x64 publish artifacts coverage test-results test?output* tmp_* tmp-* temp_* temp-* .vercel .netlify "
    u"testresults tmp .tmp temp .temp cache logs log vendor deps "
    u"pods _site .gradle .vs .serverless .aws-sam cdk.out bazel-* zig-out .venv* "
    u"venv*";
constexpr QStringView outputFiles =
    u"*.pyc *.pyo *.py[co* *.o *.obj *.a *.so *.dll *.exe *.pdb *.class *.gcda *.gcno *.out *.map *.whl "
    u"*.tgz "
    u"*.vsix *.nupkg *.tsbuildinfo *.log *.log.* *.tmp *.temp *.bak *.orig *.rej *.swp *.swo ?*~ *.pid *.aux "
    u"*.toc *.prof *.lock *.lockb *-lock.json *-lock.yaml go.sum .coverage* coverage.* cmakecache.txt "
    u".ds_store thumbs.db *zone.identifier";
/// From the home folder.
constexpr QStringView packageCaches[] = {
    u".npm",   u".m2/repository",          u".nuget/packages",           u".cargo/registry",
    u"go/pkg", u"appdata/local/npm-cache", u"appdata/roaming/npm-cache", u"appdata/local/pip/cache"};

bool isDisposableInWorkspace(const QStringList &segments)
{
    for (const QString &segment : segments) {
        if (matchesOneOf(segment, outputFolders))
            return true;
        if (isOneOf(segment.toLower(), u"src .git") || containsAmong(segment, u"$%(`"))
            break;
    }
    const QString &name = segments.last();
    return matchesOneOf(name, outputFiles) ||
           (isDatabaseFile(name) && matchesOneOf(name, u"test* *?test.* tmp*"));
}

/// Something in a temporary folder, other than all of it, or what holds the workspace or the home.
bool isTemporary(const QString &path, const Place &place)
{
    for (const QString &folder : QStringList{"/tmp", "/var/tmp", "/private/tmp", "c:/temp", "c:/tmp",
                                             "c:/windows/temp", place.home + "/appdata/local/temp"}) {
        if (!isWithin(path, folder))
            continue;
        const QString entry = path.mid(folder.size() + 1).section(u'/', 0, 0);
        const QString top = folder + u'/' + entry;
        const bool isNamed =
            !entry.isEmpty() && (!isAmong(entry[0], u"*?$%") || matchesOneOf(entry, outputFiles));
        return isNamed && !isWithin(place.workspace, top) && !isWithin(place.home, top);
    }
    return false;
}

bool isDisposablePath(const QString &path, const Place &place)
{
    QStringList segments = path.split(u'/');
    if (const std::optional<QString> inside = place.inWorkspace(path)) {
        segments = inside->split(u'/');
        if (isDisposableInWorkspace(segments))
            return true;
    } else if (isTemporary(path, place) || std::ranges::any_of(packageCaches, [&](QStringView cache) {
                   return isWithin(path, place.home + u'/' + cache.toString());
               })) {
        return true;
    } else if (isSystemPath(path)) {
        return false;
    } else {
        // A folder that holds the workspace is no cache, whatever its name.
        const QStringList above = place.workspace.split(u'/');
        segments = QStringList(std::ranges::mismatch(segments, above).in1, segments.end());
    }
    return std::ranges::any_of(segments, [](const QString &each) { return matchesOneOf(each, toolFolders); });
}

} // namespace

bool isDisposable(const Value &target, const Place &place)
{
    // `dist,build` is a list to PowerShell, whichever shell reads it here.
    const QStringList items = meantText(target, place.shell).split(u',', Qt::SkipEmptyParts);
    return !items.isEmpty() && std::ranges::all_of(items, [&](const QString &item) {
        return isDisposablePath(place.meantPathOf({.text = item}), place);
    });
}

bool isDatabaseFile(const QString &plain)
{
    return matchesOneOf(lastSegment(plain),
                        u"*.db *.db3 *.sqlite* *.duckdb *.mdf *.ldf *.mdb *.accdb *.rdb *.dump");
}

bool looksLikeFile(const QString &path)
{
    const QString name = lastSegment(path);
    return name.lastIndexOf(u'.') > 0 &&
           isOneOf(
               name.section(u'.', -1).toLower(),
               u"c cc cpp h hpp cs csproj java kt swift go mod rs py ipynb rb php js jsx mjs cjs ts tsx vue "
               u"svelte css scss html sh ps1 bat sql prisma tf json yml yaml toml ini xml csv md mdx rst txt "
               u"png jpg svg pdf zip gz tar patch snap");
}

} // namespace cr::policy
