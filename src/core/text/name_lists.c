/* The names of materials, in American spelling. Those in lower case match in any case. */
#include "core/text/lexicon.h"

const HgWordList hg_name_lists[] = {
    {HG_NAME | HG_CATION,
     "hydrogen=H; helium=He; lithium=Li; beryllium=Be; boron=B; carbon=C; nitrogen=N; oxygen=O; "
     "fluorine=F; neon=Ne; sodium=Na; magnesium=Mg; aluminum=Al; silicon=Si; phosphorus=P; sulfur=S; "
     "chlorine=Cl; argon=Ar; potassium=K; calcium=Ca; scandium=Sc; titanium=Ti; vanadium=V; chromium=Cr; "
     "manganese=Mn; iron=Fe; cobalt=Co; nickel=Ni; copper=Cu; zinc=Zn; gallium=Ga; germanium=Ge; "
     "arsenic=As; selenium=Se; bromine=Br; krypton=Kr; rubidium=Rb; strontium=Sr; yttrium=Y; zirconium=Zr; "
     "niobium=Nb; molybdenum=Mo; technetium=Tc; ruthenium=Ru; rhodium=Rh; palladium=Pd; silver=Ag; "
     "cadmium=Cd; indium=In; tin=Sn; antimony=Sb; tellurium=Te; iodine=I; xenon=Xe; cesium=Cs; barium=Ba; "
     "lanthanum=La; cerium=Ce; praseodymium=Pr; neodymium=Nd; promethium=Pm; samarium=Sm; europium=Eu; "
     "gadolinium=Gd; terbium=Tb; dysprosium=Dy; holmium=Ho; erbium=Er; thulium=Tm; ytterbium=Yb; "
     "lutetium=Lu; hafnium=Hf; tantalum=Ta; tungsten=W; rhenium=Re; osmium=Os; iridium=Ir; platinum=Pt; "
     "gold=Au; mercury=Hg; thallium=Tl; lead=Pb; bismuth=Bi; polonium=Po; astatine=At; radon=Rn; "
     "francium=Fr; radium=Ra; actinium=Ac; thorium=Th; protactinium=Pa; uranium=U; neptunium=Np; "
     "plutonium=Pu; americium=Am; curium=Cm; berkelium=Bk; californium=Cf; einsteinium=Es; deuterium=D; "
     "phosphorous=P;"},
    {HG_CATION, "ammonium=NH4;"},
    /* A charge of 0 says that only a name with a count, such as diboride, tells the formula. */
    {HG_ANION,
     "oxide=2O; sulfide=2S; selenide=2Se; telluride=2Te; nitride=3N; phosphide=3P; arsenide=3As; "
     "antimonide=3Sb; bismuthide=3Bi; carbide=4C; boride=0B; silicide=0Si; germanide=0Ge; fluoride=1F; "
     "chloride=1Cl; bromide=1Br; iodide=1I; hydride=1H; deuteride=1D; hydroxide=1OH; peroxide=2O2; "
     "superoxide=1O2; cyanide=1CN; azide=1N3; carbonate=2CO3; bicarbonate=1HCO3; sulfate=2SO4; "
     "sulfite=2SO3; thiosulfate=2S2O3; nitrate=1NO3; nitrite=1NO2; phosphate=3PO4; chlorate=1ClO3; "
     "perchlorate=1ClO4; hypochlorite=1ClO; bromate=1BrO3; iodate=1IO3; acetate=1C2H3O2; oxalate=2C2O4; "
     "borohydride=1BH4; thiocyanate=1SCN; titanate=2TiO3; zirconate=2ZrO3; hafnate=2HfO3; stannate=2SnO3; "
     "niobate=1NbO3; tantalate=1TaO3; tungstate=2WO4; molybdate=2MoO4; chromate=2CrO4; dichromate=2Cr2O7; "
     "permanganate=1MnO4;"},
    {HG_NAMED,
     "graphene=C; graphite=C; diamond=C; lonsdaleite=C; fullerene=C; carbyne=C; graphyne=C; graphdiyne=C; "
     "graphane=CH; graphone=CH; fluorographene=CF; graphene oxide=CHO; graphite oxide=CHO; silicene=Si; "
     "silicane=SiH; germanene=Ge; germanane=GeH; stanene=Sn; plumbene=Pb; phosphorene=P; "
     "black phosphorus=P; blue phosphorus=P; red phosphorus=P; white phosphorus=P; arsenene=As; "
     "antimonene=Sb; bismuthene=Bi; borophene=B; borophane=BH; tellurene=Te; selenene=Se; "
     "invar=FeNi; nitinol=TiNi; galfenol=FeGa; terfenol=TbDyFe; constantan=NiCu; nichrome=CrNi; "
     "brass=CuZn; stainless steel=CrFeNi; mica=KAlSiHO; naphthalene=CH; anthracene=CH; phenanthrene=CH; "
     "tetracene=CH; pentacene=CH; picene=CH; rubrene=CH; coronene=CH; pyrene=CH; perylene=CH; "
     "polyacetylene=CH; polyethylene=CH; polypropylene=CH; polystyrene=CH; polybutadiene=CH; "
     "polyisoprene=CH; polyfluorene=CH; polyaniline=CHN; polypyrrole=CHN; polyacrylonitrile=CHN; "
     "polythiophene=CHS; sexithiophene=CHS; polycarbonate=CHO; polyimide=CHNO; polyurethane=CHNO; "
     "polyacrylamide=CHNO; nylon=CHNO; cellulose=CHO; chitosan=CHNO; nafion=CHSOF; "
     "polyethylene glycol=CHO; polyvinyl alcohol=CHO; polyvinyl chloride=CHCl; PMMA=CHO; PDMS=SiCHO; "
     "PTFE=CF; PVDF=CHF; PEDOT=CHSO; P3HT=CHS; PCBM=CHO; PTCDA=CHO; PNIPAM=CHNO; ITO=InSnO; YSZ=YZrO; "
     "IGZO=ZnInGaO; polyethylene terephthalate=CHO;"},
    /* Other names of those above. */
    {HG_NAME,
     "graphenes=graphene; nanographene=graphene; nanographite=graphite; hopg=graphite; "
     "nanodiamond=diamond; nanodiamonds=diamond; fullerenes=fullerene; buckminsterfullerene=C60; "
     "fluorographane=fluorographene; black phosphorous=black phosphorus; black phosphorene=phosphorene; "
     "teflon=PTFE; polytetrafluoroethylene=PTFE; polydimethylsiloxane=PDMS; polymethylmethacrylate=PMMA; "
     "polymethyl methacrylate=PMMA; poly methyl methacrylate=PMMA; polyvinylidene fluoride=PVDF; "
     "poly vinylidene fluoride=PVDF; polyethylene oxide=polyethylene glycol; "
     "poly ethylene oxide=polyethylene glycol; poly ethylene glycol=polyethylene glycol; "
     "poly vinyl alcohol=polyvinyl alcohol; PNIPAm=PNIPAM; indium tin oxide=ITO; "
     "yttria stabilized zirconia=YSZ; indium gallium zinc oxide=IGZO; polysilicon=Si; "
     "poly ethylene terephthalate=polyethylene terephthalate; polyethylene dioxythiophene=PEDOT; "
     "ethylene dioxythiophene=PEDOT; poly ethylene=polyethylene; perylene tetracarboxylic=PTCDA; "
     "PEO=polyethylene glycol; rGO=graphene oxide; fullerite=C60;"},
    /* Minerals, but not those that mostly name a structure, such as perovskite, spinel and fluorite. */
    {HG_NAME,
     "silica=SiO2; quartz=SiO2; cristobalite=SiO2; stishovite=SiO2; coesite=SiO2; alumina=Al2O3; "
     "sapphire=Al2O3; corundum=Al2O3; titania=TiO2; rutile=TiO2; anatase=TiO2; brookite=TiO2; "
     "zirconia=ZrO2; hafnia=HfO2; ceria=CeO2; yttria=Y2O3; magnesia=MgO; periclase=MgO; thoria=ThO2; "
     "urania=UO2; chromia=Cr2O3; beryllia=BeO; magnetite=Fe3O4; hematite=Fe2O3; maghemite=Fe2O3; "
     "wustite=FeO; goethite=FeOOH; greigite=Fe3S4; pyrite=FeS2; troilite=FeS; cementite=Fe3C; "
     "siderite=FeCO3; galena=PbS; cinnabar=HgS; molybdenite=MoS2; stibnite=Sb2S3; cassiterite=SnO2; "
     "cuprite=Cu2O; tenorite=CuO; calcite=CaCO3; aragonite=CaCO3; vaterite=CaCO3; dolomite=CaMg(CO3)2; "
     "magnesite=MgCO3; gypsum=CaSO4(H2O)2; barite=BaSO4; brucite=Mg(OH)2; halite=NaCl; zircon=ZrSiO4; "
     "forsterite=Mg2SiO4; fayalite=Fe2SiO4; enstatite=MgSiO3; bridgmanite=MgSiO3; kaolinite=Al2Si2O5(OH)4; "
     "hydroxyapatite=Ca5(PO4)3OH; fluorapatite=Ca5(PO4)3F; moissanite=SiC; carborundum=SiC; "
     "herbertsmithite=ZnCu3(OH)6Cl2; kapellasite=ZnCu3(OH)6Cl2; volborthite=Cu3V2O7(OH)2(H2O)2; "
     "vesignieite=BaCu3V2O8(OH)2; azurite=Cu3(CO3)2(OH)2; malachite=Cu2CO3(OH)2; linarite=PbCuSO4(OH)2; "
     "clinoatacamite=Cu2(OH)3Cl; barlowite=Cu4(OH)6FBr; tetrahedrite=Cu12Sb4S13; mayenite=Ca12Al14O33;"},
    /* Molecules. */
    {HG_NAME,
     "water=H2O; heavy water=D2O; ammonia=NH3; ozone=O3; methane=CH4; ethane=C2H6; propane=C3H8; "
     "butane=C4H10; pentane=C5H12; hexane=C6H14; heptane=C7H16; octane=C8H18; ethylene=C2H4; "
     "acetylene=C2H2; propylene=C3H6; benzene=C6H6; toluene=C7H8; cyclohexane=C6H12; methanol=CH4O; "
     "ethanol=C2H6O; propanol=C3H8O; glycerol=C3H8O3; acetone=C3H6O; formaldehyde=CH2O; "
     "acetonitrile=C2H3N; chloroform=CHCl3; urea=CH4N2O; silane=SiH4; phosphine=PH3; hydrazine=N2H4; "
     "ferrocene=FeC10H10; ethylene glycol=C2H6O2; propylene glycol=C3H8O2; propylene carbonate=C4H6O3; "
     "ethylene carbonate=C3H4O3; ammonia borane=NH3BH3; nitric oxide=NO; nitrous oxide=N2O; "
     "nitric acid=HNO3; sulfuric acid=H2SO4; hydrochloric acid=HCl; hydrofluoric acid=HF; "
     "phosphoric acid=H3PO4; acetic acid=C2H4O2; formic acid=CH2O2; boric acid=H3BO3;"},
    /* Compounds whose formula does not follow from usual valences. */
    {HG_NAME,
     "cuprous oxide=Cu2O; cupric oxide=CuO; ferrous oxide=FeO; ferric oxide=Fe2O3; ferric chloride=FeCl3; "
     "ferrous sulfate=FeSO4; stannic oxide=SnO2; tin oxide=SnO2; cerium oxide=CeO2; tungsten oxide=WO3; "
     "tantalum oxide=Ta2O5; ruthenium oxide=RuO2; iridium oxide=IrO2; chromium oxide=Cr2O3; "
     "copper sulfate=CuSO4; copper iodide=CuI; copper selenide=Cu2Se; iron selenide=FeSe; "
     "iron telluride=FeTe; iron sulfide=FeS; germanium telluride=GeTe; germanium selenide=GeSe; "
     "germanium sulfide=GeS; gallium selenide=GaSe; gallium sulfide=GaS; gallium telluride=GaTe; "
     "indium selenide=InSe; molybdenum sulfide=MoS2; tungsten sulfide=WS2; manganese telluride=MnTe; "
     "manganese silicide=MnSi; magnesium silicide=Mg2Si; magnesium boride=MgB2; titanium nitride=TiN; "
     "zirconium nitride=ZrN; hafnium nitride=HfN; niobium nitride=NbN; tantalum nitride=TaN; "
     "vanadium nitride=VN; chromium nitride=CrN; niobium titanium nitride=NbTiN; carbon nitride=C3N4; "
     "boron carbide=B4C; calcium carbide=CaC2; tungsten carbide=WC; tantalum carbide=TaC; "
     "niobium carbide=NbC; tantalum arsenide=TaAs; niobium arsenide=NbAs; tantalum phosphide=TaP; "
     "niobium phosphide=NbP; sulfur hydride=H3S; palladium hydride=PdH; silicon germanium=SiGe; "
     "bismuth ferrite=BiFeO3; cobalt ferrite=CoFe2O4; nickel ferrite=NiFe2O4; zinc ferrite=ZnFe2O4; "
     "manganese ferrite=MnFe2O4; barium hexaferrite=BaFe12O19; strontium hexaferrite=SrFe12O19; "
     "bismuth vanadate=BiVO4; yttrium vanadate=YVO4; bismuth titanate=Bi4Ti3O12; "
     "lithium titanate=Li4Ti5O12; dysprosium titanate=Dy2Ti2O7; holmium titanate=Ho2Ti2O7; "
     "terbium titanate=Tb2Ti2O7; ytterbium titanate=Yb2Ti2O7; lanthanum aluminate=LaAlO3; "
     "lanthanum manganite=LaMnO3; lanthanum cobaltite=LaCoO3; lanthanum nickelate=LaNiO3; "
     "lanthanum cuprate=La2CuO4; strontium ruthenate=Sr2RuO4; sodium cobaltate=NaxCoO2; "
     "copper germanate=CuGeO3; yttrium orthosilicate=Y2SiO5; lithium cobalt oxide=LiCoO2; "
     "lithium manganese oxide=LiMn2O4; lithium iron phosphate=LiFePO4; "
     "lead zirconate titanate=PbZr1-xTixO3; lead zirconium titanate=PbZr1-xTixO3; "
     "lead magnesium niobate=PbMg1/3Nb2/3O3; barium strontium titanate=Ba1-xSrxTiO3; "
     "lanthanum strontium manganite=La1-xSrxMnO3; yttrium iron garnet=Y3Fe5O12; "
     "yttrium aluminum garnet=Y3Al5O12; gadolinium gallium garnet=Gd3Ga5O12; "
     "yttrium barium copper oxide=YBa2Cu3O7-delta; potassium dihydrogen phosphate=KH2PO4; "
     "potassium titanyl phosphate=KTiOPO4; methylammonium lead iodide=MAPbI3; "
     "methylammonium lead triiodide=MAPbI3; methylammonium lead bromide=MAPbBr3; "
     "formamidinium lead iodide=FAPbI3; cesium lead bromide=CsPbBr3; cesium lead iodide=CsPbI3; "
     "copper phthalocyanine=CuPc; zinc phthalocyanine=ZnPc; iron phthalocyanine=FePc; "
     "cobalt phthalocyanine=CoPc;"},
    /* Shorthand. */
    {HG_NAME,
     "bi 2201=Bi2Sr2CuO6+delta; bi2201=Bi2Sr2CuO6+delta; bi 2212=Bi2Sr2CaCu2O8+delta; "
     "bi2212=Bi2Sr2CaCu2O8+delta; bi 2223=Bi2Sr2Ca2Cu3O10+delta; bi2223=Bi2Sr2Ca2Cu3O10+delta; "
     "tl 2201=Tl2Ba2CuO6+delta; tl2201=Tl2Ba2CuO6+delta; tl 2212=Tl2Ba2CaCu2O8+delta; "
     "tl2212=Tl2Ba2CaCu2O8+delta; tl 2223=Tl2Ba2Ca2Cu3O10+delta; tl2223=Tl2Ba2Ca2Cu3O10+delta; "
     "hg 1201=HgBa2CuO4+delta; hg1201=HgBa2CuO4+delta; hg 1212=HgBa2CaCu2O6+delta; "
     "hg1212=HgBa2CaCu2O6+delta; hg 1223=HgBa2Ca2Cu3O8+delta; hg1223=HgBa2Ca2Cu3O8+delta; "
     "y 123=YBa2Cu3O7-delta; y123=YBa2Cu3O7-delta; y 124=YBa2Cu4O8; y124=YBa2Cu4O8; ru 1212=RuSr2GdCu2O8; "
     "ru1212=RuSr2GdCu2O8; ba 122=BaFe2As2; ba122=BaFe2As2; ybco=YBa2Cu3O7-delta; YBaCuO=YBa2Cu3O7-delta; "
     "y ba cu o=YBa2Cu3O7-delta; bscco=Bi2Sr2CaCu2O8+delta; BiSrCaCuO=Bi2Sr2CaCu2O8+delta; "
     "lsco=La2-xSrxCuO4; lbco=La2-xBaxCuO4; ncco=Nd2-xCexCuO4; pcco=Pr2-xCexCuO4; lsmo=La1-xSrxMnO3; "
     "lcmo=La1-xCaxMnO3; pcmo=Pr1-xCaxMnO3; czts=Cu2ZnSnS4; CZTSe=Cu2ZnSnSe4; CIGS=CuIn1-xGaxSe2; "
     "GdBCO=GdBa2Cu3O7-delta; SmBCO=SmBa2Cu3O7-delta; NdBCO=NdBa2Cu3O7-delta; PrBCO=PrBa2Cu3O7-delta; "
     "DyBCO=DyBa2Cu3O7-delta; EuBCO=EuBa2Cu3O7-delta; llzo=Li7La3Zr2O12; MAPI=MAPbI3; PZT=PbZr1-xTixO3; "
     "YIG=Y3Fe5O12; YAG=Y3Al5O12; GGG=Gd3Ga5O12; KDP=KH2PO4; KTP=KTiOPO4; LAO=LaAlO3; STO=SrTiO3; "
     "BTO=BaTiO3; BFO=BiFeO3; PTO=PbTiO3; SRO=SrRuO3; hBN=BN; cBN=BN; He3=He; He4=He; "
     "permalloy=Ni80Fe20; CCTO=CaCu3Ti4O12; PMN=PbMg1/3Nb2/3O3; TGG=Tb3Ga5O12; CuPzN=Cu(C4H4N2)(NO3)2; "
     "Alq3=Al(C9H6NO)3; ttf tcnq=C18H8N4S4; ipa cucl3=(CH3)2CHNH3CuCl3;"},
    /* Phrases that only look like names. */
    {HG_NAME,
     "gold standard=; gold standards=; gold rush=; silver bullet=; silver lining=; silver mean=; "
     "silver ratio=; iron out=; iron law=; carbon copy=; carbon footprint=; hydrogen bond=; "
     "hydrogen bonds=; hydrogen bonded=; hydrogen bonding=; diamond lattice=; diamond lattices=; "
     "diamond chain=; diamond chains=; diamond structure=; diamond cubic=; diamond shaped=; "
     "diamond shape=; diamond anvil=; diamond anvils=; diamond hierarchical=; diamond light source=; "
     "coulomb diamond=; aztec diamond=; rutile structure=; pyrite structure=; corundum structure=; "
     "zircon structure=; zinc blende=; zinc blend=; zinc finger=; zinc fingers=; water waves=; "
     "shallow water=; sodium channel=; sodium channels=; potassium channel=; potassium channels=; "
     "calcium channel=; calcium channels=; ti sapphire=; benzene ring=; benzene rings=; "
     "perylene diimide=; polystyrene sulfonate=; ethylene oxide=; propylene oxide=; pyrite phase=; "
     "silane coupling=;"},
    {0, NULL}};
