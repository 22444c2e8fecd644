/* The words that guide the tokenizer. Plurals need no entry of their own among the cues and units. */
#include "core/words/lexicon.h"

const HgWordList hg_word_lists[] = {
    {HG_STOP_WORD,
     "a about above after again against all also although am among an and another any are as at be because "
     "been before being below between both but by can cannot could did do does doing down due during each "
     "either et etc few for from further had has have having he hence her here hers him his how however i "
     "if in into is it its itself may me might more moreover most much must my neither no nor not of off "
     "on once only onto or other our ours out over own per same shall she should since so some such than "
     "that the their theirs them themselves then there thereby therefore these they this those though "
     "through thus to too toward towards under until up upon us very versus via vs was we were what when "
     "where whereas whether which while who whom whose why will with within without would yet you your"},
    {HG_PREFIX,
     "acousto aero anti antiferro astro auto baro bi bio cardio cathodo chemi chemo co cryo cyto de dia "
     "elasto electro endo exo extra ferri ferro flexo gastro geo heli hemi hepato hetero hexa homo hydro "
     "hyper hypo immuno infra inter intra iso macro magneto mechano meso meta micro mid mis mono multi "
     "nano neuro non opto ortho para penta photo piezo poly post pre pseudo psycho pyro quasi radio re "
     "semi spectro sub super supra tetra thermo topo trans tri tribo ultra un uni visco"},
    {HG_SUBSTANCE_CUE,
     "acid adatom adlayer adsorbed adsorption alloy anion antisite atom based buffer capped cation "
     "chalcogenide cluster coated codoped concentration containing content crystal deficiency deficient "
     "dimer donor dopant doped doping droplet electrode film foil gas halide implantation implanted "
     "impurities impurity intercalated intercalation interstitial ion island isotope metal molecule moment "
     "monolayer nanocluster nanocrystal nanoparticle nanoribbon nanosheet nanostructure nanotube nanowire "
     "nuclei oxidation oxide perovskite powder rich salt site substituted substitution surface terminated "
     "thin vacancies vacancy vapor vapour"},
    {HG_VETO, "type like free substrate substrates"},
    {HG_FORMULA_VETO,
     "structure structures structured plane planes octahedra octahedron octahedral tetrahedra tetrahedron "
     "tetrahedral plaquette plaquettes receptor receptors antagonist antagonists blocker blockers agonist "
     "agonists gene genes kinase"},
    {HG_BUILDING_BLOCK,
     "layer layers bilayer bilayers trilayer trilayers interlayer sublayers spacer chain chains ladder "
     "ladders sheet sheets block blocks slab slabs plane planes sublattice lattice termination "
     "terminations anion anions superconductor superconductors compounds family families systems"},
    {HG_LAYER,
     "FeAs FeP CoAs NiP ZnAs PtAs RuP CaAs Cr3As3 Pt3As8 Pt4As8 CuO CoO2 BiS2 BiSe2 BiO TlO HgO LaO CeO PrO "
     "NdO SmO GdO BaO SrO SrF CaF Sr4Sc2O6 Sr2VO3 AlH4"},
    {HG_UNIT,
     "a angstrom at atom bar cm d degree dimensional edge ev f fold fs g ghz gpa h hz k kbar kev khz kv "
     "layer m mev mhz min mk ml mm mol monolayer mpa mt mum mv nm ns oe p pa percent ps s t tesla thz time "
     "unit v w wt x"},
    {HG_MODIFIER,
     "alpha beta gamma delta epsilon zeta eta theta kappa lambda a c g h m n o p r t w wz zb nc mc td bcc "
     "fcc hcp amorphous anatase bilayer bulk crystalline cubic hexagonal layered liquid metallic mono "
     "monoclinic monolayer nano orthorhombic poly polycrystalline porous rhombohedral rutile solid "
     "tetragonal trilayer wurtzite zincblende"},
    /* Formulas that the rules for acronyms, symbols and fragments would refuse. */
    {HG_TRUSTED,
     "BN YN KOH KCN HCN BCN BAs YAs UAs KCs H2 N2 O2 Cl2 Br2 S8 C20 C28 C36 C50 C60 C70 C76 C78 C80 C82 "
     "C84 B40 B80 D2O D2S D3S ND3 KD2PO4 PdD LiD NO2 ClO2 H3S KMnO4 RuO4 K2FeO4 Mn2O7 KrF2 KO2 HCOOH HCHO"},
    /* More often an acronym, a quantity or a word. */
    {HG_DOUBTED, "CO NO HF KI KF WC VN VO UN BP OCS F2 I2 VI2 O3 Re Tm Th Np STO BTO BFO PTO SRO PMN lead"},
    /* Units, acronyms, defects, placeholders and parts of structures that the rules would accept. */
    {HG_DENIED,
     "CoV NaN SiV VGe GeV GeV2 TeV PeV SmC SnV NiV HeLa CoA SiRNA PoS PoW PoC CH2 NH CN2 C2H CP2 CP3 CP4 "
     "CF2 SiH2 H2B H2S2 SH2 PS2 PH2 HO2 HS2 BO2 PO2 NS2 NS3 NF2 PF4 HF2 K2P KV2 KV3 VP2 VP3 WP5 PSi CaM "
     "PbI3 PbBr3 PbCl3 SnI3 CI2 VI4 CaN SiF PaO2 PaCO2 PCO2 FiO2 SaO2 SpO2 SvO2 VCO2 HbS CoCs FeBS FeBSC "
     "FeSC ReO ReBCO VGa VZn VSi VAs VCu VIn VSe FeAs4 FeSe4 Fe2As2 Fe2Se2 FeN4 CoN4 CuCl4 NiO2 FeO2 SoC "
     "SoS NaV CaV IrO3 RuO3 PtO3 CuS4 BiO2 Bi2O2 La2O2 Cu2O3 Cu2O2"},
    /* The valence in a name such as iron(III) oxide. */
    {HG_NAME_TAIL, "i ii iii iv v vi"},
    {HG_IRREGULAR,
     "vortices=vortex; antivortices=antivortex; vertices=vertex; matrices=matrix; indices=index; "
     "helices=helix; spectra=spectrum; momenta=momentum; quanta=quantum; maxima=maximum; minima=minimum; "
     "media=medium; bacteria=bacterium; bacterial=bacterium; nuclei=nucleus; radii=radius; moduli=modulus; "
     "stimuli=stimulus; tori=torus; fungi=fungus; phenomena=phenomenon; criteria=criterion; "
     "automata=automaton; equilibria=equilibrium; continua=continuum; extrema=extremum; menisci=meniscus; "
     "flagella=flagellum; flagellar=flagellum; plateaus=plateau; plateaux=plateau; lamellar=lamella; "
     "lamellae=lamella; interfacial=interface; cytoskeletal=cytoskeleton; filamentary=filament; "
     "capillarity=capillary; hierarchical=hierarchy; enthalpic=enthalpy; reentrance=reentrant; "
     "hermiticity=hermitian; nonhermiticity=nonhermitian; nanotubular=nanotube; nanodisc=nanodisk; "
     "nanodiscs=nanodisk; electrospun=electrospinning; quasimomenta=quasimomentum; "
     "formulae=formula; analyses=analysis; hypotheses=hypothesis; gases=gas; gasses=gas; viruses=virus; "
     "lenses=lens; biases=bias; biased=bias; mice=mouse; children=child; women=woman; men=man; "
     "ageing=aging; grey=gray; disc=disk; discs=disk; analogue=analog; analogues=analog; "
     "programme=program; programmes=program; hysteretic=hysteresis; chaotic=chaos; porosity=porous; "
     "viscosity=viscous; glassy=glass; ionic=ion; lasing=laser; asthmatic=asthma; epileptic=epilepsy; "
     "dyspeptic=dyspepsia; schizophrenic=schizophrenia; synthesize=synthesis; synthesized=synthesis; "
     "synthesizing=synthesis; syntheses=synthesis;"},
    {HG_TWO_WORDS,
     "bandgap=band; bandgaps=band; bandstructure=band; bandstructures=band; groundstate=ground; "
     "groundstates=ground; wavefunction=wave; wavefunctions=wave; wavevector=wave; wavevectors=wave; "
     "wavepacket=wave; wavepackets=wave; waveguide=wave; waveguides=wave; lineshape=line; lineshapes=line; "
     "linewidth=line; linewidths=line; timescale=time; timescales=time; lengthscale=length; "
     "lengthscales=length; spinwave=spin; spinwaves=spin; spinglass=spin; spinorbit=spin; spinvalve=spin; "
     "spinvalves=spin; halfmetal=half; halfmetals=half; halfmetallic=half; thinfilm=thin; thinfilms=thin; "
     "workfunction=work; workfunctions=work; dataset=data; datasets=data; microphotoluminescence=micro; "
     "magnetophotoluminescence=magneto;"},
    {HG_OWN_STEM,
     "organic=organic; organics=organic; positive=positive; positively=positive; university=university; "
     "universities=university; relativity=relativity; ising=ising; arpes=arpes; polarize=polariz; "
     "polarizes=polariz; polarized=polariz; polarizing=polariz; polarization=polariz; "
     "polarizations=polariz; polarizer=polariz; polarizers=polariz; localize=localiz; localizes=localiz; "
     "localized=localiz; localizing=localiz; localization=localiz; localizations=localiz; "
     "localizer=localiz; localizers=localiz;"},
    {0, NULL}};
