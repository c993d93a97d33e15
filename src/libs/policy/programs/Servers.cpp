// What tools do to cloud resources, clusters, registries and hosted repositories.
#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr QStringView deletesRemote = u"Deletes resources on a server.";
constexpr QStringView changesRemote = u"Changes resources on a server.";
constexpr QStringView deploys = u"Deploys to a server.";
constexpr QStringView publishes = u"Publishes a package.";
constexpr QStringView makesPublic = u"Makes files public.";
constexpr QStringView opensTunnel = u"Opens a port of this computer to the internet.";

constexpr QStringView terraforms = u"terraform tofu terragrunt";
constexpr QStringView clusterTools = u"kubectl oc k";
constexpr QStringView cloudTools =
    u"gcloud az azd doctl hcloud linode-cli oci ibmcloud eksctl kops argocd flux nomad consul vault stripe";
constexpr QStringView hostingTools = u"fly flyctl vercel netlify railway render wrangler firebase supabase "
                                     u"heroku amplify eb copilot turso pscale "
                                     u"neonctl cdk cdktf sam serverless sls sst pulumi kamal cap";

// Words that show that a call only reads, or stays on this computer.
constexpr QStringView awsAtRest =
    u"describe-* list-* get-* ls help configure update-kubeconfig start-session "
    u"start-query* start-live-tail *//localhost* *//127.0.0.1*";
constexpr QStringView cloudAtRest =
    u"list ls show describe get get-* read logs status help emulators what-if validate";
constexpr QStringView clusterAtRest =
    u"get describe logs explain auth config status history diff template lint repo plugin dependency "
    u"port-forward wait kind-* *=kind-* *minikube *docker-desktop";

constexpr UsageRule serverRules[] = {
    {publishes, {u"npm pnpm yarn bun cargo poetry uv", u"publish"}, Level::Log},
    {publishes, {u"twine gem docker podman nuget dotnet", u"upload push"}, Level::Log},
    {u"Withdraws a published package.", {u"npm pnpm cargo gem", u"unpublish deprecate yank", {}, u"run"}},
    {u"Withdraws a published package.", {u"nuget", u"delete"}},

    {makesPublic, {u"gh glab", u"--visibility", u"public *=public", u"list search"}},
    {makesPublic, {u"gh glab", u"gist snippet", u"--public -p", u"list"}},
    {makesPublic, {u"gh glab", u"--public", u"--push --source"}},
    {makesPublic, {u"aws gsutil gcloud", u"*public-read* allusers* *=allusers", {}, u"remove-*"}},
    {opensTunnel, {u"ngrok", u"http tcp start"}},
    {opensTunnel, {u"cloudflared", u"tunnel", u"--url run"}},
    {opensTunnel, {u"lt localtunnel", u"--port -p"}},
    {opensTunnel, {u"tailscale", u"funnel", {}, u"status reset off"}},

    {deletesRemote, {terraforms, u"destroy -destroy", {}, u"plan"}},
    {u"Changes the record of what runs on a server.", {terraforms, u"state workspace", u"rm mv push delete"}},
    {u"Changes the record of what runs on a server.", {terraforms, u"taint force-unlock"}},
    {changesRemote, {terraforms, u"apply", u"-auto-approve --auto-approve *plan* *.out"}},
    // Otherwise it shows its plan, and waits for a yes.
    {changesRemote, {terraforms, u"apply"}, Level::Log},

    {deletesRemote,
     {u"aws",
      u"rm rb --delete delete-* batch-delete-* terminate-* deregister-* purge-* release-* *-deletion",
      {},
      awsAtRest}},
    {changesRemote,
     {u"aws",
      u"mb mv deploy create-* update-* modify-* put-* set-* change-* add-* remove-* attach-* detach-* "
      u"start-* "
      u"stop-* reboot-* run-* restore-* reset-* rotate-* enable-* disable-* authorize-* revoke-* associate-* "
      u"disassociate-* register-* execute-* send-command",
      {},
      awsAtRest}},
    {deletesRemote,
     {u"gsutil bq s3cmd mc azcopy", u"rm rb del remove -d --delete-destination", {}, u"ls alias"}},
    {deletesRemote, {u"rclone", u"delete deletefile purge sync", {}, u"config"}},
    {deletesRemote, {u"az", u"storage", u"delete delete-batch"}},
    {deletesRemote,
     {cloudTools, u"delete delete-* destroy purge rm down uninstall terminate", {}, cloudAtRest}},
    {deploys, {cloudTools, u"deploy up", {}, cloudAtRest}},
    {changesRemote,
     {cloudTools,
      u"create update patch set set-* add-* remove remove-* start stop restart reboot reset resize scale "
      u"swap "
      u"deallocate enable disable upgrade restore rollback sync put write revoke renew regenerate",
      {},
      cloudAtRest}},

    {deletesRemote, {u"remove-az* remove-s3* remove-ec2* remove-rds*"}},
    {changesRemote, {u"new-az?* set-az?* stop-az* restart-az* update-az?* stop-ec2*"}},

    {deletesRemote, {clusterTools, u"delete", {}, clusterAtRest}},
    {changesRemote,
     {clusterTools,
      u"apply create replace patch edit set scale autoscale expose rollout drain cordon taint",
      {},
      clusterAtRest}},
    {deletesRemote, {u"helm helmfile", u"uninstall delete destroy", {}, clusterAtRest}},
    {deploys, {u"helm helmfile", u"install upgrade rollback apply sync", {}, clusterAtRest}},
    {changesRemote, {u"docker", u"stack service swarm", u"deploy rm update scale leave"}},
    {changesRemote, {u"ansible-playbook", {}, {}, u"--check --syntax-check --list-* --version"}},

    {deletesRemote,
     {hostingTools,
      u"destroy delete remove rm down terminate *:destroy *:delete",
      {},
      u"list ls logs --local"}},
    {deploys,
     {hostingTools,
      u"deploy up --prod promote rollback *:rollback",
      {},
      u"list ls logs build migration --local"}},
    {changesRemote,
     {hostingTools,
      u"set unset put scale restart *:set *:unset *:scale *:restart *:create *:disable maintenance:on",
      {},
      u"config --local"}},
    {deploys, {u"npm pnpm yarn bun make just", u"deploy*prod* release*prod*"}},

    {deletesRemote, {u"gh glab", u"delete delete-asset", {}, u"list view search alias cache"}},
    {changesRemote, {u"gh glab", u"secret variable", u"set remove"}},
    {changesRemote, {u"gh glab", u"repo", u"archive rename transfer --visibility", u"list"}},
    {changesRemote, {u"gh glab", u"api", u"put patch -xput -xpatch"}},
    {u"Merges past the branch's protection.", {u"gh", u"merge", u"--admin"}},
    {deletesRemote,
     {u"curl http https xh iwr irm invoke-webrequest invoke-restmethod",
      u"delete -xdelete",
      {},
      u"*localhost* *127.0.0.1* :*"}},
};

/// `aws s3 cp` and the like change a bucket only if that is where they copy to.
bool copiesToBucket(const ToolCall &tool)
{
    if (!isOneOf(tool.program, u"aws gsutil gcloud") || !tool.has(u"cp sync rsync"))
        return false;
    for (qsizetype at = 1; at < tool.words.size(); ++at) {
        if (matchesOneOf(tool.words[at], u"s3://* gs://*") &&
            !matchesOneOf(tool.words[at - 1], u"cp sync rsync -?*"))
            return true;
    }
    return false;
}

} // namespace

void judgeServers(const ToolCall &tool, Walk &walk)
{
    // These only set up the tool, and choose what later commands work on.
    if (tool.program.endsWith("context") ||
        (isOneOf(tool.program, cloudTools) &&
         isOneOf(tool.words.value(0), u"config configure account auth login components extension bicep")))
        return;
    applyRules(serverRules, tool, walk);
    if (copiesToBucket(tool))
        walk.destroys(Level::Ask, "Writes files to cloud storage.");
}

} // namespace cr::policy
