// Changes to the operating system that outlast the command.
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr QStringView shutsDown = u"Shuts down or restarts the computer.";
constexpr QStringView changesService = u"Stops or changes a service of the system.";
constexpr QStringView changesNetwork = u"Changes the firewall or the network's settings.";
constexpr QStringView changesAccounts = u"Changes the computer's accounts.";
constexpr QStringView changesProtection = u"Changes the system's protection.";
constexpr QStringView changesSettings = u"Changes the system's settings.";
constexpr QStringView changesJobs = u"Changes the scheduled jobs.";
constexpr QStringView changesRegistry = u"Changes the registry.";
constexpr QStringView changesDisks = u"Changes the computer's disks or volumes.";
constexpr QStringView uninstalls = u"Removes software from the system.";
constexpr QStringView upgradesAll = u"Upgrades the whole system.";
constexpr QStringView erasesLogs = u"Erases the system's logs.";
constexpr QStringView deletesBackups = u"Deletes the system's restore points or backups.";
constexpr QStringView endsAll = u"Ends programs that the system needs.";

constexpr QStringView packageManagers =
    u"apt apt-get aptitude dnf yum zypper apk snap flatpak brew port winget choco scoop";

constexpr UsageRule systemRules[] = {
    {shutsDown, {u"shutdown reboot poweroff halt logoff stop-computer restart-computer"}},
    {shutsDown, {u"systemctl init", u"reboot poweroff halt suspend hibernate 0 6", {}, u"status"}},
    {endsAll,
     {u"taskkill stop-process pkill killall", u"explorer* svchost* lsass* winlogon* csrss* systemd sshd -u"}},

    {changesService,
     {u"systemctl service", u"stop restart kill enable disable mask isolate set-default", {}, u"--user"}},
    {changesService, {u"launchctl", u"load unload bootout disable remove"}},
    {changesService, {u"sc net", u"stop create delete config"}},
    {changesService, {u"stop-service restart-service set-service new-service remove-service"}},
    {u"Deletes all scheduled jobs.", {u"crontab", u"-r"}},
    {changesJobs, {u"crontab", {}, {}, u"-l"}},
    {changesJobs, {u"schtasks", u"/create /delete /change"}},
    {changesJobs, {u"*register-scheduledtask set-scheduledtask disable-scheduledtask"}},

    {changesNetwork, {u"iptables ip6tables", {}, {}, u"-l* -nl -nvl -vnl --list* --version"}},
    {changesNetwork, {u"ufw", u"enable disable reset allow deny reject delete default"}},
    {changesNetwork, {u"firewall-cmd", u"--add-* --remove-* --set-* --panic-on"}},
    {changesNetwork,
     {u"nft ip route ifconfig nmcli netsh",
      u"add del delete flush set reset down off modify",
      {},
      u"show list"}},
    {changesNetwork, {u"set-net* new-net* remove-net* disable-net* enable-net* set-dnsclient*"}},

    {changesAccounts,
     {u"useradd userdel usermod adduser deluser groupdel gpasswd passwd chpasswd chsh visudo"}},
    {changesAccounts, {u"net", u"user localgroup", u"/add /delete /active*"}},
    {changesAccounts, {u"*-localuser *-localgroup* *-aduser *-adgroupmember"}},

    {changesProtection,
     {u"set-mppreference add-mppreference disable-bitlocker setenforce import-certificate update-ca-*"}},
    {changesProtection, {u"set-executionpolicy", {}, {}, u"process"}},
    {changesProtection,
     {u"csrutil spctl manage-bde certutil security",
      u"*disable -off -addstore -delstore add-trusted-cert delete-*"}},
    {changesProtection, {u"chmod", u"*+s 4??? 6???"}},
    {u"Gives a container control of this computer.",
     {u"docker podman", u"run create", u"--privileged /:* *=/:*"}},

    {u"Changes an environment variable for good.", {u"setx"}},
    {u"Deletes a part of the registry.", {u"reg", u"delete"}},
    {changesRegistry, {u"reg regedit", u"add import restore *.reg", {}, u"export query /e"}},
    {changesRegistry,
     {u"set-item* new-item* remove-itemproperty clear-item* rename-item* sp", u"hk*:* registry::*"}},
    {changesSettings, {u"sysctl", u"-w -p *=*"}},
    {changesSettings,
     {u"timedatectl hostnamectl localectl update-alternatives", u"set-* --set --install --remove*"}},
    {changesSettings, {u"bcdedit dism", u"/set /delete* /import /*able-feature /remove-*"}},
    {changesSettings,
     {u"modprobe rmmod insmod grub-install update-grub rename-computer set-date set-timezone "
      u"enable-windowsoptional* disable-windowsoptional* enable-psremoting"}},
    {changesSettings, {u"wmic", u"delete uninstall set"}},

    {changesDisks, {u"lvremove vgremove pvremove lvreduce swapoff umount resize-partition remove-vm"}},
    {changesDisks, {u"mount", u"/dev/* *remount*"}},
    {changesDisks,
     {u"zfs zpool btrfs cryptsetup mdadm", u"destroy rollback delete luksformat erase --zero-superblock"}},
    {u"Deletes a virtual machine.",
     {u"vagrant virsh vboxmanage multipass", u"destroy undefine unregistervm delete purge"}},
    {deletesBackups, {u"vssadmin wbadmin tmutil timeshift restic borg", u"delete* --delete* forget prune"}},
    {deletesBackups, {u"disable-computerrestore"}},
    {u"Empties the recycle bin.", {u"clear-recyclebin trash-empty"}},
    {u"Can erase a disk or a file for good.", {u"cipher", u"/w*"}},
    {erasesLogs, {u"wevtutil journalctl", u"cl clear-log --vacuum-*"}},
    {erasesLogs, {u"clear-eventlog remove-eventlog"}},

    {uninstalls, {packageManagers, u"remove purge autoremove uninstall erase del"}},
    {uninstalls, {u"pacman dpkg rpm msiexec", u"-r* --purge --remove --erase /x* /uninstall"}},
    {uninstalls, {u"remove-appx* uninstall-package uninstall-windowsfeature"}},
    {upgradesAll, {u"apt apt-get", u"dist-upgrade full-upgrade"}},
    {upgradesAll, {u"do-release-upgrade"}},
};

} // namespace

void judgeSystemSettings(const ToolCall &tool, Walk &walk)
{
    if (!tool.program.startsWith("get-"))
        applyRules(systemRules, tool, walk);
}

} // namespace cr::policy
